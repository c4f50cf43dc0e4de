import json

from tests.support.invented_books import books, isbn
from tests.support.list_styles import STYLES, framed, page_of
from wrappers.config.types import Rules
from wrappers.learn.discovery.lists import discover_list, listed

BOOKS = list(books())[:4]


def read(text):
    page = page_of(text if isinstance(text, str) else json.dumps(text))
    found = discover_list(page)
    return found, listed(found.rules, page)


def test_the_array_of_books_is_told_from_the_others():
    items = [
        {
            "id": 7,
            "category": {"name": "Nature", "url": "/c/1"},
            "productName": book["title"] + " &amp; more",
            "contributors": [{"firstName": "Ada", "lastName": "Quill", "url": "/a/1"}, {"lastName": "Noor"}],
            "createdAt": "2020-01-01",
            "publication-date": "2026-03-04",
            "pricing": {"listPrice": 20, "salePrice": 15.5},
            "sku": book["isbn"],
            "images": [{"src": book["cover"]}],
            "href": book["link"],
        }
        for book in BOOKS
    ]
    facets = [{"name": f"Shelf {n}", "url": f"/c/{n}"} for n in range(30)]
    found, records = read({"facets": facets, "data": {"edges": [{"node": item} for item in items]}})
    assert (found.sure, len(records)) == (True, 4)
    assert records[0] == {
        "title": ["The Tin Orchard & more"],
        "author": ["Ada Quill", "Noor"],
        "published": ["2026-03-04"],
        "isbn": [isbn(0)],
        "price": ["15.5"],
        "list_price": ["20"],
        "subject": ["Nature"],
        "link": ["/p/301"],
        "cover": ["/i/301.jpg"],
    }


def test_formats_become_a_group():
    editions = [
        {"isbn": isbn(1), "binding": "Cloth", "pence": 1250},
        {"isbn": isbn(2), "binding": "EPUB", "pence": 800},
    ]
    _, records = read([{"name": "Salt", "editions": editions}])
    assert [(group["format"], group["price"]) for group in records[0]["formats"]] == [
        (["Cloth"], ["12.50"]),
        (["EPUB"], ["8.00"]),
    ]


def test_an_object_keyed_by_isbn():
    _, records = read({"list": {book["isbn"]: {"书名": book["title"]} for book in BOOKS}})
    assert records[1] == {"title": ["Eels at Dusk"], "isbn": [isbn(1)]}


def test_other_kinds_of_thing_are_filtered_out():
    items = [
        {"type": kind, "title": title, "author": "Ada Quill"} for kind, title in (("book", "Salt"), ("mug", "Mug"))
    ]
    assert [record["title"] for record in read(items)[1]] == [["Salt"]]


def test_markup_inside_json():
    found, records = read({"html": STYLES["definition list"].listing(BOOKS)})
    assert [record["isbn"] for record in records] == [[book["isbn"]] for book in BOOKS]
    assert found.examples == []


STATE = json.dumps({"shelf": [{key: book[key] for key in ("title", "author", "isbn", "published")} for book in BOOKS]})


def test_json_in_the_script_of_an_empty_shell():
    _, records = read(f'<div id="app"></div><script>var a = {{"b": 1}}; window.__STATE__ = {STATE}; start()</script>')
    assert [record["title"] for record in records] == [[book["title"]] for book in BOOKS]


def test_a_script_that_knows_more_wins_and_takes_its_links_from_the_page():
    cards = "".join(f'<h2><a href="/b/{book["isbn"]}">{book["title"]}</a></h2>' for book in BOOKS)
    found, records = read(f'{cards}<script id="state" type="application/json">{STATE}</script>')
    assert found.rules.within
    assert (records[0]["link"], records[0]["author"]) == ([f"/b/{isbn(0)}"], ["Ada Quill"])


def with_metadata(style, shown):
    items = [{"@type": "Book", "name": book["title"], "url": book["link"], "isbn": book["isbn"]} for book in shown]
    data = json.dumps({"@context": "https://schema.org", "@type": "ItemList", "itemListElement": items})
    return framed(STYLES[style].listing(list(books())), head=f'<script type="application/ld+json">{data}</script>')


def test_metadata_is_used_only_where_it_has_the_books_and_their_facts():
    assert read(with_metadata("covers only", books()))[0].rules == Rules()
    assert read(with_metadata("covers only", BOOKS))[0].rules != Rules()
    assert read(with_metadata("definition list", books()))[0].rules != Rules()
