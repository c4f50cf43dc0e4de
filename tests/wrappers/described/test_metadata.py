import json

import pytest

from tests.wrappers.described.reading import URL, books, books_of, read

PRINT, EBOOK = "9780306406157", "9780000000002"
NEIGHBOUR = {"@type": "Book", "name": "Dunes", "url": "/dunes"}


def page(*items, body=""):
    scripts = "".join(f'<script type="application/ld+json">{json.dumps(item)}</script>' for item in items)
    return f"<html><head>{scripts}</head><body>{body}</body></html>"


def meta(tags):
    return "".join(f'<meta name="{name}" content="{content}">' for name, content in tags.items())


def shelf(*items):
    return {"@type": "ItemList", "itemListElement": [{"@type": "ListItem", "item": item} for item in items]}


def test_a_graph_with_references():
    offer = {"price": 12.5, "priceCurrency": "GBP", "availability": "https://schema.org/PreOrder"}
    tides = {"@type": ["Product", "Book"], "name": "Salt &amp; Tides", "author": {"@id": "#ann"}, "offers": offer}
    graph = {"@graph": [tides, {"@id": "#ann", "@type": "Person", "name": "Ann Reed"}]}
    [book] = books(page(graph, body='<script type="application/ld+json">{broken</script>'))
    assert (book.title, book.contributors[0].name, book.link) == ("Salt & Tides", "Ann Reed", URL)
    assert (str(book.price.amount), book.price.currency, book.availability) == ("12.5", "GBP", "Pre order")


def test_each_format_keeps_its_own_isbn_and_price():
    examples = [{"bookFormat": "https://schema.org/EBook", "isbn": EBOOK}, {"bookFormat": "AudiobookFormat"}]
    tides = {"@type": "Book", "name": "Tides", "isbn": PRINT, "offers": {"price": "9"}, "workExample": examples}
    found = [(book.title, book.isbn, book.format, bool(book.price)) for book in books(page(tides))]
    assert found == [
        ("Tides", PRINT, None, True),
        ("Tides", EBOOK, "ebook", False),
        ("Tides", None, "audiobook", False),
    ]


def test_a_list_of_books():
    html = page(shelf({"@type": "Book", "name": "Tides"}, NEIGHBOUR), body='<a rel="next" href="?p=2">More</a>')
    assert [(book.title, book.link) for book in books(html)] == [
        ("Tides", None),
        ("Dunes", "https://press.example/dunes"),
    ]
    assert read(html).next_link == f"{URL}?p=2"


@pytest.mark.parametrize(
    "html",
    [
        page(NEIGHBOUR, {"@type": "Book", "name": "Tides"}, body="<h1>Tides: A Life</h1>"),
        page(shelf(NEIGHBOUR), {"@type": "Book", "name": "Tides", "url": URL}),
        page(shelf(NEIGHBOUR), {"@type": "WebPage", "mainEntity": {"@type": "Book", "name": "Tides"}}),
        page(NEIGHBOUR, body=meta({"og:type": "book", "og:title": "Tides | Press", "og:site_name": "Press"})),
        page({"@type": "Product", "name": "Tides", "gtin13": PRINT, "isRelatedTo": NEIGHBOUR}),
    ],
)
def test_neighbours_are_left_out(html):
    assert [book.title for book in books(html)] == ["Tides"]


def test_microdata_is_completed_by_open_graph():
    body = f"""<div itemscope itemtype="http://schema.org/Book"><h1 itemprop="name">Tides</h1>
        <a itemprop="author" href="/ann">Ann Reed</a><time itemprop="datePublished" datetime="2025-03">Spring</time>
        <p itemprop="review" itemscope><b itemprop="author">A Critic</b></p></div>
        {meta({"book:isbn": PRINT, "og:image": "/c.jpg", "book:author": "Reed"})}"""
    [book] = books(page(body=body))
    assert [person.name for person in book.contributors] == ["Ann Reed"]
    assert (book.published, book.isbn, book.cover) == ("2025-03", PRINT, "https://press.example/c.jpg")


@pytest.mark.parametrize(
    "tags",
    [
        {"citation_title": "Tides", "citation_author": "Ann Reed", "citation_isbn": PRINT},
        {"DC.Title": "Tides", "DCTERMS.creator": "Ann Reed", "DC.Identifier": f"urn:isbn:{PRINT}"},
        {"og:title": "Tides", "book:author": "Ann Reed", "books:isbn": PRINT},
    ],
)
def test_meta_tags(tags):
    [book] = books(page(body=meta(tags)))
    assert (book.title, book.contributors[0].name, book.isbn) == ("Tides", "Ann Reed", PRINT)


@pytest.mark.parametrize(
    "html",
    [
        "",
        page(body=meta({"og:title": "Welcome", "og:type": "website"})),
        page(NEIGHBOUR, body=meta({"og:title": "Our year", "og:type": "article"})),
        page({"@type": "Product", "name": "Mug", "sku": "0306406152"}),
        page({"@type": "Review", "itemReviewed": NEIGHBOUR}),
        page(body=meta({"citation_title": "One", "citation_inbook_title": "Tides", "citation_isbn": PRINT})),
    ],
)
def test_a_page_that_is_about_no_book(html):
    assert (read(html).records, read(html).miss) == ([], "the page is no feed and has no book metadata")


@pytest.mark.parametrize(
    ("name", "isbn"),
    [
        ("books-com-tw/detail-0010947886", "9786263152236"),
        ("douban/detail-2037260", "9780791470657"),
        ("gihyo/detail-978-4-297-10994-3", "9784297109943"),
        ("goodreads/detail-77566", "9780553283686"),
        ("lubimyczytac/detail", "9788384258149"),
        ("oreilly-japan/detail-2019", "9784873118741"),
    ],
)
def test_real_book_pages(corpus, name, isbn):
    [book] = books_of(corpus / "book-pages" / f"{name}.html")
    assert book.isbn == isbn
    assert book.contributors
    assert book.cover
