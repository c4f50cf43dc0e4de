import json

import pytest

from wrappers.config.types import Rules
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.discovery.book_rules import discover_book
from wrappers.learn.discovery.found import Declined
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions

OWN, OTHER, THIRD = "9780306406157", "9781861972712", "9780140449136"
MENU = '<h1><a href="/">Tern Press</a></h1><ul><li><a href="/authors">Authors</a><li><a href="/series">Series</a></ul>'


def page(body, name="Salt Roads | Tern Press", head="", url="https://tern.example/p/7"):
    return Page(url, f"<html><head><title>{name}</title>{head}</head><body>{MENU}{body}</body></html>")


def books(*args, **kwargs):
    records = extract(Rules(), page(*args, **kwargs)).records
    return [book for record in records for book in to_listings(record, "tern", Conventions())]


def people(book):
    return [(person.name, person.role) for person in book.contributors]


def card(title, isbn):
    return (
        f'<div><a href="/p/{isbn}"><img src="/{isbn}.jpg"></a><h3><a href="/p/{isbn}">{title}</a></h3>'
        f"<p>By Otto Marsh</p><p>ISBN: {isbn}</p><p>Published: 1999</p></div>"
    )


LAYOUTS = {
    "lines": f"<h2>Salt Roads</h2>Author: Ada Quill<br>Publisher: Tern<br>Published: May 5, 2025<br>ISBN: {OWN}",
    "one line": f"<h2>Salt Roads</h2><p>By Ada Quill | Publisher: Tern | Pub date: 5 May 2025 | ISBN {OWN}",
    "run on": f"<h2>Salt Roads</h2><p>Author: Ada Quill Publisher: Tern Published: 2025-05-05 ISBN-13: {OWN}",
    "rows": f"""<h2>Salt Roads</h2><table><tr><th>Author<td>Ada Quill<tr><th>Imprint<td>Tern
        <tr><th>On sale<td>5 May 2025<tr><th>ISBN<td>{OWN}</table>""",
    "columns": f"""<h2>Salt Roads</h2><table><tr><th>Author<th>Publisher<th>Released<th>ISBN
        <tr><td>Ada Quill<td>Tern<td>5 May 2025<td>{OWN}</table>""",
    "definitions": f"""<h2>Salt Roads</h2><dl><dt>Authors<dd>Ada Quill<dt>Series<dd><dt>Publisher<dd>Tern
        <dt>Publication Date<dd>2025-05-05<dt>EAN<dd>{OWN}</dl>""",
    "spans": f"""<div class="bookTitle">Salt Roads</div><span>by</span> <a href="/a">Ada Quill</a>
        <div><b>Publisher</b><span>Tern</span><b>Published</b><span>May 5, 2025</span><b>ISBN</b><i>{OWN}</i></div>""",
    "headed": f"""<h2>Salt Roads</h2><h4>Author</h4><p>Ada Quill<h4>Publisher</h4><p>Tern
        <h4>Published</h4><p>May 5, 2025<h4>ISBN</h4><p>{OWN}""",
    "no labels": f"""<h2><span>New!</span> Salt Roads <small>Paperback</small></h2><a href="/authors/q">Ada Quill</a>
        <p class="imprint">Tern</p><ul><li>May 5, 2025<li>{OWN}</ul>""",
    "shop": """<h2>Salt Roads [Hardcover]</h2><p><a href="/x">Ada Quill</a> (Author)</p>
        <ul><li>ISBN-10 &rlm;:&lrm; 0306406152<li>Published May 5th 2025 by Tern</ul>""",
    "a citation": f"<h2>Salt Roads</h2><h3>Ada Quill</h3><p>Tern, May 5, 2025. 200 pp. ISBN {OWN}. $12.99",
    "the author in the heading": f"<h2>Salt Roads by Ada Quill</h2><p>Imprint: Tern<p>On sale: 5 May 2025<p>{OWN}",
    "French": f"<h2>Salt Roads</h2><p>De Ada Quill<p>Paru le 5 mai 2025<p>Éditeur : Tern<p>EAN : {OWN}",
    "side bar first": f"""<aside><p>ISBN: {OWN}<p>Publisher: Tern<p>Published: 5 May 2025</aside>
        <main><h2>Salt Roads</h2><p class="byline">Ada Quill</p></main>""",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_book(layout):
    [book] = books(LAYOUTS[layout])
    assert (book.title, book.publisher, book.published, book.isbn) == ("Salt Roads", "Tern", "2025-05-05", OWN)
    assert people(book) == [("Ada Quill", "author")]


@pytest.mark.parametrize(
    ("title", "facts", "author", "publisher"),
    [
        (
            "盐路",
            "作　者：林小舟 著<br>出 版 社：燕鸥出版社 出版时间：2025年5月<br>I S B N：{}",
            "林小舟",
            "燕鸥出版社",
        ),
        ("鹽路", "【作者】林小舟<br>【出版社】燕鷗<br>【出版日期】2025/05<br>【ISBN】{}", "林小舟", "燕鷗"),
        ("盐路", "林小舟 著 / 燕鸥出版社 / 2025-5<p>书号 {}", "林小舟", "燕鸥出版社"),
        ("塩の道", "<p>森田海 著<p>2025年5月発売<p>発行元：あじさし社<p>ISBN{}", "森田海", "あじさし社"),
        ("소금길", "<p>저자 : 김바다<p>출판사 : 제비<p>발행일 2025년 5월<p>ISBN : {}", "김바다", "제비"),
    ],
)
def test_east_asian_labels(title, facts, author, publisher):
    [book] = books(f"<h2>{title}</h2>{facts.format(OWN)}", name=f"{title}_燕鸥")
    assert (book.title, book.publisher, book.published, book.isbn) == (title, publisher, "2025-05", OWN)
    assert people(book) == [(author, "author")]


NEIGHBOURS = {
    "cards": f"<div>{card('Eels', OTHER)}{card('Tin', THIRD)}</div>",
    "one card": card("Eels", OTHER),
    "named box": f'<div class="related-books">Eels<br>Author: Otto Marsh<br>ISBN: {OTHER}</div>',
    "headed box": f"<div><h3>You may also like</h3><p>Eels<p>Author: Otto Marsh<p>ISBN: {OTHER}</div>",
}


@pytest.mark.parametrize("neighbour", NEIGHBOURS)
@pytest.mark.parametrize("isbn", [OWN, None])
def test_a_neighbour_lends_nothing(neighbour, isbn):
    facts = f"<p>By Ada Quill<p>Publisher: Tern<p>Pages: 200<p>{isbn or ''}"
    [book] = books(f"<h2>Salt Roads</h2>{NEIGHBOURS[neighbour]}<div>{facts}</div>")
    assert (book.isbn, book.published, people(book)) == (isbn, None, [("Ada Quill", "author")])


def test_a_side_bar_lends_no_subjects_and_a_blurb_needs_no_heading():
    blurb = "A walk along the old roads that carried salt from the marshes to the hills."
    menu = '<aside><h2>Subjects</h2><ul><li><a href="/c/1">Cookery</a><li><a href="/c/2">Rivers</a></ul></aside>'
    [book] = books(f"<main><h2>Salt Roads</h2><p>by Ada Quill<p>{blurb}<p>Hardcover $20.00<p>ISBN {OWN}</main>{menu}")
    assert (book.subjects, book.description, str(book.price.amount)) == ((), blurb, "20.00")


def test_a_title_may_end_like_a_credit():
    [book] = books(f"<h2>Death by Salt Water</h2><p>Author: Ada Quill<p>ISBN {OWN}", name="Death by Salt Water")
    assert (book.title, people(book)) == ("Death by Salt Water", [("Ada Quill", "author")])


def test_a_bold_line_above_the_facts_is_the_title_of_a_page_without_headings():
    [book] = books(f"<p><b>盐路</b><p>作者：林小舟<p>书号：{OWN}", name="燕鸥出版社")
    assert book.title == "盐路"


def test_the_isbn_in_the_address_chooses_among_formats():
    body = f"<h2>Salt Roads</h2><p>Hardback ISBN: {OTHER}<p>Paperback ISBN: {OWN}"
    assert books(body)[0].isbn == OTHER
    assert books(body, url=f"https://tern.example/{OWN}/salt")[0].isbn == OWN


def test_metadata_comes_first_and_the_page_fills_its_gaps():
    stated = {
        "@type": "Book",
        "name": "Salt Roads",
        "datePublished": "2025-05-05",
        "author": [{"name": "Ada Quill"}, {"name": "Bo Reed"}],
        "description": "A walk along…",
    }
    blurb = "A walk along the old roads that carried salt from the marshes to the hills."
    [book] = books(
        f"""<img src="/logo.png"><h2>Salt Roads</h2><img src="/c/7.jpg" alt="Salt Roads">
        <p>Ada Quill, Bo Reed (Translator)<p class="price"><del>£20.00</del> £15.00<p>Published: 2024<p>ISBN: {OWN}
        <p>Categories: <a href="/n">Nature</a><a href="/w">Walking</a><h3>About the book</h3><p>{blurb}""",
        head=f'<script type="application/ld+json">{json.dumps(stated)}</script>',
    )
    assert (book.published, book.isbn, str(book.price.amount)) == ("2025-05-05", OWN, "15.00")
    assert people(book) == [("Ada Quill", "author"), ("Bo Reed", "translator")]
    assert (book.description, book.cover) == (blurb, "https://tern.example/c/7.jpg")
    assert book.subjects == ("Nature", "Walking")


NO_BOOK = {
    "cards": f"<h2>Spring</h2>{card('Eels', OTHER)}{card('Tin', THIRD)}",
    "a list of one": f"<h2>Spring</h2>{card('Eels', OTHER)}",
    "headings": f"<h2>Spring</h2><h3>Eels</h3><p>ISBN: {OTHER}<h3>Tin</h3><p>ISBN: {THIRD}",
    "headings alone": f"<h2>Eels</h2><p>ISBN: {OTHER}<h2>Tin</h2><p>ISBN: {THIRD}",
    "table": f"<h2>Spring</h2><table><tr><th>Title<th>ISBN<tr><td>Eels<td>{OTHER}<tr><td>Tin<td>{THIRD}</table>",
    "items": f"<h2>Spring</h2><ul><li>Eels, by Otto Marsh. ISBN {OTHER}<li>Tin, by Bo Reed. ISBN {THIRD}</ul>",
    "paragraphs": f"<h2>Spring</h2><p><b>Eels</b><br>Author: Otto<br>{OTHER}<p><b>Tin</b><br>Author: Bo<br>{THIRD}",
    "news": "<h2>Spring</h2><p>By Ada Quill<p>Published: May 5, 2025<p>We have moved.",
    "mug": "<h2>Spring</h2><p>Price: £8.00<p>Availability: In stock",
    "outage": "<h2>Back soon</h2>",
}


@pytest.mark.parametrize("kind", NO_BOOK)
def test_a_page_that_is_not_one_books_gives_nothing(kind):
    shown = page(NO_BOOK[kind], name="Spring | Tern Press")
    assert extract(Rules(), shown).records == []
    with pytest.raises(Declined, match="not the page of one book"):
        discover_book(shown)


def test_discovery_gives_the_general_reader():
    assert discover_book(page(LAYOUTS["rows"])) == Rules()


def _truths(folder):
    for case in sorted(folder.iterdir()):
        row = json.loads((case / "truth.jsonl").read_text("utf-8").split("\n")[0])
        yield Page.decode(row.get("url", ""), (case / row["page"]).read_bytes(), name=case.name), row["fields"]


def test_real_book_pages(corpus):
    for shown, truth in _truths(corpus / "book-pages"):
        [record] = extract(Rules(), shown).records
        assert truth["title"][0][:8] in record["title"][0], shown.name
        if "isbn" in truth:
            assert parse_isbn(record["isbn"][0]) == parse_isbn(truth["isbn"][0]), shown.name


def test_real_pages_of_other_things(corpus):
    assert [shown.name for shown, _ in _truths(corpus / "other-pages") if extract(Rules(), shown).records] == []
