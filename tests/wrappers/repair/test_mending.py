import json

import pytest

from tests.wrappers.repair.press import BOOKS, URL, data, html, read, rules_of
from wrappers.config.types import Paging, Selector, Value
from wrappers.extract.page import Page
from wrappers.learn.discovery.found import Declined
from wrappers.learn.repair.mend import mend, mend_paging

CARD = '<div class="book"><h2><a href="/b/{n}">{title}</a></h2><p class="by">{author}</p><b>£{price}</b></div>'
FIELDS = """<field name="title" css="h2"/><field name="link" css="h2 a"/>
    <field name="author" css=".by"/><field name="price" css="b"/>"""
RULES = rules_of(f'<record css=".book">{FIELDS}</record>')
TILE = (
    '<section class="t"><i>£{price}</i><a href="/b/{n}"><span class="n">{title}</span></a><em>{author}</em></section>'
)
BEFORE = read(RULES, html(CARD))
# Three books are new since then, and one has gone.
KNOWN = [*BEFORE[3:], {"title": ["Gone Away"], "link": [f"{URL}/9"], "author": ["No One"], "price": ["£5.00"]}]


def mended(rules, pages, known, **options):
    repair = mend(rules, pages, known, **options)
    assert (repair.changed, repair.sure) == (True, True), repair.reason
    return repair


def rule(rules, name):
    return next(field for field in rules.records.fields if field.name == name)


@pytest.mark.parametrize(
    ("page", "known"),
    [
        (html(CARD), KNOWN),
        (html(CARD, BOOKS[:3]), KNOWN),
        (html(CARD.replace("£{price}", "£9.{day}")), KNOWN),
        (html(CARD.replace("<b>£{price}</b>", "<del>£{price}</del><b>£9.{day}</b>")), KNOWN),
        (html(CARD.replace("/b/", "/books/")), KNOWN),
        (html(CARD.replace("<b>£{price}</b>", "")), KNOWN),
    ],
    ids=["as before", "all new", "all repriced", "on sale", "links moved", "prices withdrawn"],
)
def test_rules_that_still_work_are_left_alone(page, known):
    repair = mend(RULES, [page], known)
    assert (repair.rules, repair.changed, repair.sure) == (RULES, False, True)


def test_a_rebuilt_list_is_learned_although_some_values_are_stale():
    known = [KNOWN[0] | {"price": ["£7.77"]}, *KNOWN[1:]]
    repair = mended(RULES, [html(TILE)], known)
    assert read(repair.rules, html(TILE)) == BEFORE
    assert repair.reason.startswith("Learned again on 7 known books: the place of the records, title, link, author")


def test_one_vanished_field_is_all_that_changes():
    page = html(CARD.replace('"by"', '"writer"'))
    repair = mended(RULES, [page], KNOWN)
    assert read(repair.rules, page) == BEFORE
    assert repair.reason == "Learned again on 7 known books: author."
    assert [rule(repair.rules, name) for name in ("title", "price")] == [rule(RULES, "title"), rule(RULES, "price")]


ROW = "<tr><td>{title}</td><td>{author}</td><td>£{price}</td><td>£30.{day}</td></tr>"
NAMES = ("title", "author", "price", "list_price")
BY_COLUMN = {
    "selectors": "<record css='tr'>"
    + "".join(f"<field name='{name}' xpath='td[{at}]'/>" for at, name in enumerate(NAMES, 1))
    + "</record>",
    "regex": f"<tag>table</tag><regex><![CDATA[<tr>{''.join(f'<td>(?<{name}>.*?)</td>' for name in NAMES)}]]></regex>",
}


@pytest.mark.parametrize("form", BY_COLUMN)
@pytest.mark.parametrize("swapped", [("{title}", "{author}"), ("£{price}", "£30.{day}"), ("{author}", "£{price}")])
def test_swapped_columns(form, swapped):
    rules, (one, other) = rules_of(BY_COLUMN[form]), swapped
    before = read(rules, html(ROW, around="<table>{}</table>"))
    page = html(ROW.replace(one, "\0").replace(other, one).replace("\0", other), around="<table>{}</table>")
    assert read(rules, page) != before
    assert read(mended(rules, [page], before[3:]).rules, page) == before


def test_links_that_have_all_moved_are_found_by_their_titles():
    page = html(TILE.replace("/b/", "/shop/").replace("<i>", '<a href="/basket?add={n}">Buy</a><i>'))
    repair = mended(RULES, [page], KNOWN)
    assert [book["link"] for book in read(repair.rules, page)] == [
        [f"https://tern.example/shop/{b['n']}"] for b in BOOKS
    ]
    assert "none could be checked: link" in repair.reason


def test_values_in_another_spelling():
    rules = rules_of(f'<record css=".book">{FIELDS}<field name="published" css="time"/></record>')
    known = read(rules, html(CARD.replace("</div>", "<time>2025-05-{day}</time></div>")))
    page = html(TILE.replace("£{price}", "{price} GBP").replace("</em>", "</em><u>{day} May 2025</u>"))
    first = read(mended(rules, [page], known[3:]).rules, page)[0]
    assert (first["price"], first["published"]) == (["11.50 GBP"], ["13 May 2025"])


def test_constants_templates_filters_and_absent_fields_are_kept():
    rules = rules_of(f"""<record css=".book">{FIELDS}<field name="publisher" value="Tern"/>
        <field name="series" css=".series"/><field name="_code" css="a::attr(href)" regex="\\d+"/>
        <field name="id" template="tern-{{_code}}"/></record><skip field="title" regex="^Peat"/>""")
    before = read(rules, html(CARD))
    known = [book | {"series": ["Shorelines"]} for book in before[3:]]
    repair = mended(rules, [html(TILE)], known)
    assert read(repair.rules, html(TILE)) == before
    assert (rule(repair.rules, "series"), repair.rules.filters) == (rule(rules, "series"), rules.filters)
    assert "have left the page: series" in repair.reason


def test_a_filter_that_may_have_gone_blind_makes_a_proposal():
    rules = rules_of(f"""<record css=".book">{FIELDS}<field name="_gift" css=".gift"/></record>
        <skip field="_gift" regex="."/>""")
    repair = mend(rules, [html(TILE)], KNOWN)
    assert (repair.sure, "filter on _gift" in repair.reason) == (False, True)


def test_entries_of_a_menu_among_the_books_are_rejected():
    entries = "".join(f'<li class="s"><a href="/new?by={by}"><b>Sort by {by}</b></a></li>' for by in ("date", "name"))
    page = html(
        '<li class="k"><a href="/b/{n}"><b>{title}</b><u>{author}</u></a></li>', around=f"<ul>{entries}{{}}</ul>"
    )
    assert [book["title"] for book in read(mended(RULES, [page], KNOWN).rules, page)] == [b["title"] for b in BEFORE]


JSON_RULES = """<record json="books"><field name="title" json="name"/><field name="author" json="by[].name"/>
    <field name="link" json="id" template="/b/{value}"/><field name="publisher" value="Tern"/>
    <group name="formats" json="editions"><field name="format" json="kind"/>
    <field name="price" json="cents" minorUnits="2"/></group></record>"""
OLD_JSON = {
    "books": [
        {"name": b["title"], "id": b["n"], "by": [{"name": b["author"]}]}
        | {"editions": [{"kind": "Cloth", "cents": b["cents"]}, {"kind": "EPUB", "cents": b["cents"] - 500}]}
        for b in BOOKS
    ]
}
NEW_JSON = {
    "popular": [{"label": b["title"]} for b in BOOKS[4:7]],
    "data": {
        "items": [
            {"key": b["n"], "slug": b["title"].lower(), "info": {"heading": b["title"], "writers": [b["author"]]}}
            | {"offers": [{"binding": "Cloth", "cost": b["cents"]}, {"binding": "EPUB", "cost": b["cents"] - 500}]}
            for b in BOOKS
        ]
    },
}


def in_script(name, value):
    return html("", [], f"<div id='app'></div><script>window.{name} = {json.dumps(value)};</script>")


@pytest.mark.parametrize(
    ("within", "old", "new"),
    [
        ("", data(OLD_JSON), data(NEW_JSON)),
        ('<within css="script" regex="books = (.*)"/>', in_script("books", OLD_JSON), in_script("books", NEW_JSON)),
        ('<within css="script" regex="books = (.*)"/>', in_script("books", OLD_JSON), in_script("state", OLD_JSON)),
        ("", data(OLD_JSON), in_script("state", NEW_JSON)),
    ],
    ids=["paths", "paths in a script", "script renamed", "moved into a script"],
)
def test_json(within, old, new):
    rules = rules_of(within + JSON_RULES)
    before = read(rules, old)
    assert read(mended(rules, [new], before[3:]).rules, new) == before


def test_markup_that_has_become_json():
    books = [{"t": b["title"], "id": b["n"], "a": b["author"], "p": f"£{b['price']}"} for b in BOOKS]
    assert read(mended(RULES, [in_script("state", books)], KNOWN).rules, in_script("state", books)) == BEFORE


def test_books_own_pages_among_them_unknown_ones_that_show_known_neighbours():
    rules = rules_of("""<record><field name="author" css=".by"/><field name="price" css=".price"/>
        <field name="published" css="time"/></record>""")
    old = '<h1>{title}</h1><p class="by">{author}</p><p class="price">£{price}</p><time>{day} May 2025</time>'
    new = "<h1>{title}</h1><dl><dt>Out<dd>{day} May 2025<dt>Author<dd>{author}<dt>Price<dd>£{price}</dl>"
    beside = "<aside><a href='/b/110'>{title}</a> {author} £{price}</aside>".format(**BOOKS[9])
    before = [read(rules, html(old, [book]))[0] for book in BOOKS]
    known = [{"title": [book["title"]]} | record for book, record in zip(BOOKS, before, strict=True)][2:]
    pages = [html(new, [book], "{}" + beside) for book in BOOKS[:9]]
    repair = mended(rules, pages[:4], known, single=True)
    assert read(repair.rules, *pages) == before[:9]
    assert "2 known books" in repair.reason


def test_with_no_known_book_left_discovery_proposes():
    repair = mend(RULES, [html(TILE)], KNOWN[-1:])
    assert (repair.changed, repair.sure, "No known book is left" in repair.reason) == (True, False, True)
    assert [book["title"] for book in read(repair.rules, html(TILE))] == [book["title"] for book in BEFORE]


def test_known_books_in_a_side_bar_prove_nothing_about_the_list():
    row = '<li><a href="/b/{n}">{title}</a> <u>{author}</u> <small>£{price}</small></li>'
    side = "".join(row.format(**book) for book in BOOKS[7:])
    assert not mend(RULES, [html(TILE, BOOKS[:7], f"<main>{{}}</main><aside><ol>{side}</ol></aside>")], BEFORE[7:]).sure


LINK = '<li><a href="/b/{n}">{title}</a></li>'


@pytest.mark.parametrize(
    "page",
    [
        html(TILE, BOOKS[4:9], "<h1>Down for maintenance</h1><div>{}</div>"),
        html(LINK, BOOKS[4:9], "<h1>Oh dear</h1><ul>{}</ul>"),
        html("", [], "Checking your browser", name="Just a moment..."),
        html("", [], "<h1>New books</h1><p>None this month."),
        Page(URL, ""),
        Page(URL, '{"books": [{"na'),
        data({"error": "rate limit"}),
    ],
    ids=["outage with books", "bare links", "block", "empty list", "blank", "cut-off JSON", "JSON error"],
)
def test_what_is_no_redesign_is_declined(page):
    with pytest.raises(Declined):
        mend(RULES, [page], KNOWN)


def test_a_field_that_no_rule_reads_safely_is_left_out():
    # Nothing but its words tells an author from a shelf, and their order varies.
    books = [b | dict(zip("xy", (b["author"], "Odd Shelf")[:: 1 if b["n"] % 2 else -1], strict=True)) for b in BOOKS]
    page = html(TILE.replace("<em>{author}</em>", "<em>{x}</em><em>{y}</em>"), books)
    got = read(mend(RULES, [page], KNOWN).rules, page)
    assert len(got) == len(BEFORE)
    assert all(book.get("author", old["author"]) == old["author"] for book, old in zip(got, BEFORE, strict=True))


def test_paging_by_link():
    paging = Paging(last=9, next=Value(Selector("css", "a.next")))
    assert mend_paging(paging, html(CARD, around='{}<a class="next" href="?p=2">More</a>')) == paging
    assert mend_paging(paging, html(CARD)) == paging
    found = mend_paging(paging, html(CARD, around='{}<a rel="next" href="?p=2">Next</a>'))
    assert (found.last, "rel" in found.next.selector.expression) == (9, True)


def test_paging_by_cursor():
    paging = Paging(cursor=Value(Selector("json", "next")), more=Value(Selector("json", "more")))
    found = mend_paging(paging, data({"pageInfo": {"startCursor": "a", "endCursor": "b", "hasNextPage": True}}))
    assert [one.selector.expression for one in (found.cursor, found.more)] == [
        "pageInfo.endCursor",
        "pageInfo.hasNextPage",
    ]
    assert mend_paging(paging, data({"next": None, "more": False})) == paging


def test_a_column_that_few_books_fill_is_learned_from_the_books_that_lack_it():
    books = [book | {"translator": "Jo Tern" * (book["n"] == 106)} for book in BOOKS]
    row = "<tr><td>{title}</td><td>{author}</td><td>{translator}</td><td>Shelf {day}</td></tr>"
    columns = "".join(
        f"<field name='{name}' xpath='td[{at}]'/>" for at, name in enumerate(("title", "author", "translator"), 1)
    )
    rules = rules_of(f"<record css='tr'>{columns}</record>")
    known = read(rules, html(row, books, "<table>{}</table>"))
    page = html(row.replace("tr>", "div>").replace("td>", "p>"), books)
    assert read(mended(rules, [page], known).rules, page) == known


def test_a_withdrawn_field_does_not_cost_a_rule_that_needs_exact_examples():
    tile = '<li><h3><a href="/b/{n}">{title}</a></h3><p><span>by</span> <span>{author}</span></p></li>'
    page = html(tile, around="<ul>{}</ul>")
    assert [record["author"] for record in read(mended(RULES, [page], KNOWN).rules, page)] == [
        [book["author"]] for book in BOOKS
    ]
