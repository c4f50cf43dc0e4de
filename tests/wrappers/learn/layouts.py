"""Invented books, set in the many ways that sites set them. `[[ … ]]` is left out where a value in it is missing."""

import re
from html import escape

from wrappers.extract.page import Page

_ROWS = """Tides of the North|Ann Reed|Harbour Press|2024-03-05|$12.00|9780306406157
Salt Roads|Bo Lin;Cy Moss|Quill & Co.|2025-01-17|$24.95|9781861972712
The Summer of 1999|Di Okafor|Harbour Press|2023-11-30|$9.50|9780140449136
Winter Maps: A Memoir||Lantern Books|2025-06-01|$30.00|9780262033848
Low Light|Fay Wu;Gus Hale;Ida Park|Lantern Books|2021-09-09||9780131103627
1912|Jo March|Nine Mile|2022-02-14|$1,120.00|9780201633610
Why C++?|Kit de Vries|Nine Mile||$45.00|9780596007126
Stand by Me, Stand Back|Lee Chan|Harbour Press|2020-12-24|$12.00|
A Field Guide to Moths (Second Edition)|Max Roth;Nia Cole|Quill & Co.|2019-07-04|$18.25|9780321125217"""
_NAMES = ("title", "author", "publisher", "published", "price", "isbn")
BOOKS = [
    {name: cell.split(";") for name, cell in zip(_NAMES, row.split("|"), strict=True) if cell} | {"link": [f"/b/{n}"]}
    for n, row in enumerate(_ROWS.split("\n"), 1)
]

# The list's own markup, around %s, and a record's. `{author:a}` puts each name in an <a>.
LISTS = {
    "cards with generated classes": (
        "<div class='css-1k9x2'>%s</div>",
        "<div class='css-8h2k1 item-{n}'><a href='{link}'><img alt='{title}'></a><div class='css-77a1b'>{title}</div>"
        "[[<div class='css-0p3z9'>{author:span}</div>]][[<div class='css-5t5e1'>{price}</div>]]</div>",
    ),
    "utility classes": (
        "<div class='grid gap-4'>%s</div>",
        "<div class='flex p-4'><h3 class='text-lg font-bold'><a href='{link}'>{title}</a></h3>"
        "[[<p class='text-sm text-gray-600'>by {author}</p>]][[<p class='text-sm text-gray-400'>{published}</p>]]"
        "[[<p class='text-sm font-bold'>{price}</p>]]</div>",
    ),
    "bare table": (
        "<table><tr><td>Title<td>Author<td>Publisher<td>Date<td>Price</tr>%s<tr><td colspan=5>Page 1 of 9</table>",
        "<tr class='{parity}'><td><a href='{link}'>{title}</a><td>[[{author}]]<td>{publisher}<td>[[{published}]]"
        "<td>[[{price}]]</tr>",
    ),
    "two rows": (
        "<table>%s</table>",
        "<tr><td colspan=2><b><a href='{link}'>{title}</a></b></tr><tr><td>[[{author}]]<td>[[{price}]]</tr>",
    ),
    "definition list": (
        "<dl>%s</dl>",
        "<dt><a href='{link}'>{title}</a></dt>[[<dd class='who'>{author:a}</dd>]][[<dd>ISBN {isbn}</dd>]]",
    ),
    "between rules": (
        "<div id='text'><h2>New</h2><hr>%s</div>",
        "<b>{title}</b><br>[[Author: {author}<br>]]Publisher: {publisher}<br>[[Price: {price}<br>]]<hr>",
    ),
    "under headings": (
        "<div class='entry'><p>Our spring list.</p>%s</div>",
        "<h3><a href='{link}'>{title}</a></h3>[[<p><em>{author}</em></p>]]<p>A fine book.</p>[[<p>{price}</p>]]",
    ),
    "packed line": (
        "<ul>%s</ul>",
        "<li><h2>{title}</h2><div class='pub'>[[{author} / ]]{publisher}[[ / {published}]][[ / {price}]]</div></li>",
    ),
    "citations": ("<ol>%s</ol>", "<li>[[{author}. ]]<i>{title}</i>. {publisher}[[, {published}]].[[ ISBN {isbn}.]]"),
    "labels in one line": (
        "<div>%s</div>",
        "<div class='bk'><a href='{link}'>《{title}》</a><p>[[作者：{author} ]]出版社：{publisher}"
        "[[ 出版日期：{published}]][[ 定价：{price}]]</p></div>",
    ),
    "labelled spans": (
        "<section>%s</section>",
        "<article><h2>{title}</h2><ul>[[<li><span>Author</span><span>{author:a}</span>]]"
        "[[<li><span>Published</span><span>{published}</span>]][[<li><span>ISBN</span><span>{isbn}</span>]]"
        "<li><span>Imprint</span><span>{publisher}</span></ul></article>",
    ),
    "links as records": (
        "<div class='shelf'>%s<a class='more' href='/all'><strong>See all</strong></a></div>",
        "<a class='tile' href='{link}'><strong>{title}</strong>[[<small>{author}</small>]][[<b>{price}</b>]]</a>",
    ),
    "badges and sales": (
        "<ul class='products'>%s</ul>",
        "<li class='product post-{n}'><h2 class='name'>{badge}<a href='{link}'>{title}</a></h2>"
        "[[<span class='price'>{was}<span class='amount'>{price}</span></span>]]</li>",
    ),
    "attributes": (
        "<div>%s</div>",
        "<div class='hit' [[data-isbn='{isbn}']]><a href='{link}' title='{title}'>{short}</a></div>",
    ),
    "bare links": ("<div id='list'>%s</div>", "<a href='{link}'>{title}</a>[[ ({published})]]<br>"),
    "rows of a grid": (
        "<div class='row'>%s</div>",
        "<div class='col'><div><h5>{title}</h5>[[<p>{price}</p>]]</div></div>{break}",
    ),
    "sections by month": (
        "<h2>May</h2><ul class='month'>%s</ul>",
        "<li><a href='{link}'>{title}</a>[[ – <span>{author}</span>]]</li>{section}",
    ),
}

BOOK_PAGES = {
    "table of facts": "<h1>{title}</h1><table>[[<tr><th>Author<td>{author:a}]][[<tr><th>Published<td>{published}]]"
    "[[<tr><th>ISBN<td>{isbn}]]<tr><th>Publisher<td>{publisher}</table>[[<p class='price'>{price}</p>]]",
    "bare text after labels": "<h2 class='name'>{title}</h2><div id='info'>[[<b>Author:</b> {author}<br>]]"
    "[[<b>Date:</b> {published}<br>]]<b>Publisher:</b> {linked}<br>[[<b>ISBN:</b> {isbn}<br>]]</div>",
    "lines of a paragraph": "<h1>{title}</h1><p>[[Author: {author}<br>]][[Price: {price}<br>]][[ISBN: {isbn}<br>]]"
    "Publisher: {publisher}</p>",
    "microdata": "<div itemscope><h1 itemprop='name'>{title}</h1>[[<p class='byline'>By {author:a}</p>]]"
    "[[<div class='buy'>{was}<span itemprop='price'>{price}</span> {badge}</div>]]</div>",
    "terms": "<h1>{badge}<span class='title'>{title}</span></h1><dl>[[<dt>Written by<dd>{author}]]"
    "[[<dt>On sale<dd>{published}]]<dt>Imprint<dd>{publisher}[[<dt>Price<dd>{price}]]</dl>",
    "unnamed boxes": "<div><div><h1>{title}</h1></div><div>[[<div><div>ISBN</div><div>{isbn}</div></div>]]"
    "[[<div><div>Release date</div><div>{published}</div></div>]]<div><div>Publisher</div><div>{publisher}</div></div>",
}

_FRAME = """<title>%s | Shop</title><body><nav><ul><li><a href="/">Home</a><li><a href="/new">New</a></ul></nav>
<main>%s</main><aside><h3>Best sellers</h3><ul><li><a href="/b/1">Tides of the North</a> <span>$12.00</span>
<li><a href="/b/77">Old Favourite</a> <span>$5.00</span></ul></aside><footer><p>© 2024 Harbour Press</p></footer>"""


def _filled(template, book):
    n = BOOKS.index(book) + 1
    title, publisher = book["title"][0], escape(book["publisher"][0])
    dressing = {
        "n": str(n),
        "parity": "odd" if n % 2 else "even",
        "short": title if len(title) < 20 else f"{title[:17]}...",
        "badge": "<span class='badge'>New</span> " * (n % 4 == 3),
        "was": "<del><span class='amount'>$99.00</span></del> " * (n % 3 == 0),
        "linked": publisher if n % 2 else f"<a href='/p'>{publisher}</a>",
        "break": "</div><div class='row'>" * (n % 3 == 0),
        "section": "</ul><h2>June</h2><ul class='month'>" * (n == 4),
    }

    def value(found):
        name, _, tag = found[1].partition(":")
        if name in dressing:
            return dressing[name]
        return ", ".join(f"<{tag}>{escape(text)}</{tag}>" if tag else escape(text) for text in book[name])

    def optional(found):
        return found[1] * all(name in book or name in dressing for name in re.findall(r"{(\w+)", found[1]))

    return re.sub(r"{([\w:]+)}", value, re.sub(r"\[\[(.*?)]]", optional, template))


def _shown(template, book):
    names = re.findall(r"{(\w+)", template.replace("{linked", "{publisher"))
    joined = {"author": [", ".join(book["author"])]} if "{author}" in template and "author" in book else {}
    return {name: values for name, values in (book | joined).items() if name in names}


def list_page(layout):
    """The page, and its records."""
    around, template = LISTS[layout]
    body = around % "\n".join(_filled(template, book) for book in BOOKS)
    return Page("https://press.example/", _FRAME % ("New", body)), [_shown(template, book) for book in BOOKS]


def book_pages(layout):
    """Each page with its record."""
    template = BOOK_PAGES[layout]
    return [(Page("", _FRAME % (book["title"][0], _filled(template, book))), _shown(template, book)) for book in BOOKS]
