"""A plain list page and the config that reads it."""

from html import escape

_FIELDS = ("id", "author", "isbn", "price", "published", "format", "publisher", "subject", "description")

RULES = (
    '<record css="li.book"><field name="title" css="a"/><field name="link" xpath="a/@href"/>'
    '<field name="cover" css="img"/>'
    + "".join(f'<field name="{name}" css=".{name}"/>' for name in _FIELDS)
    + "</record>"
)


def shelf(*books, after=""):
    """Each book is a title, or a dict of fields."""
    return f"<ul>{''.join(map(_item, books))}</ul>{after}"


def _item(book):
    book = {"title": book, "link": f"/b/{book}"} if isinstance(book, str) else book
    href = f' href="{escape(book["link"])}"' if "link" in book else ""
    cover = f'<img src="{escape(book["cover"])}">' if "cover" in book else ""
    facts = "".join(f'<p class="{name}">{escape(book[name])}</p>' for name in _FIELDS if name in book)
    return f'<li class="book"><a{href}>{escape(book["title"])}</a>{cover}{facts}</li>'


def config_text(url, more="", attributes="", rules=RULES):
    fetch = "" if "<fetch" in more else '<fetch delay="0" concurrency="4"/>'
    return f"<config {attributes}><url>{escape(url)}</url>{rules}{more}{fetch}</config>"


TITLES = ["Salt Roads", "Quiet Engines", "Winter Orchard", "Glass Harbour", "Paper Birds", "Night Ferry"]
NAMES = ["Ada Quill", "Bram Stone", "Cleo Marsh", "Dev Anand", "Edda Voss", "Finn Hale", "Gita Rao"]


def book(number, **changes):
    """One of thirty plausible books; a change of None takes a field away."""
    title = f"{TITLES[number % 6]} {['', 'Revisited', 'at Dawn', 'in Spring', 'of Kent'][number // 6]}".strip()
    facts = {"title": title, "link": f"/b/{number}", "author": NAMES[number % 7], "price": f"£{10 + number}.99"}
    return {key: value for key, value in (facts | {"published": f"2026-01-{number + 1:02}"} | changes).items() if value}


def swapped(facts, one, other):
    return facts | {one: facts[other], other: facts[one]}
