import pytest

from mediator.store.blocks import LARGEST_BLOCK
from tests.mediator.merge.stock import TIDES, isbn

MATHS = {"title": "高等数学", "author": "王小禾 著", "publisher": "青禾出版社", "published": "2025-03"}
BARE = {"publisher": "", "published": ""}

ONE_BOOK = {
    "title and author alone": (BARE, BARE | {"title": "TIDES", "author": "Reed, A."}),
    "no author": ({}, {"author": ""}),
    "a subtitle": ({}, {"title": "Tides: Life on the Shore", "publisher": "Heron Press Ltd"}),
    "advertising": ({}, {"title": "Tides (The Gripping Bestseller)"}),
    "one ISBN only": ({"isbn": isbn(1)}, {}),
    "one ISBN in two spellings": ({"isbn": "0-8065-1328-4"}, {"isbn": "9780806513287", "title": "TIDES PB"}),
    "an edition in two spellings": ({"title": "Tides, 2/e"}, {"title": "Tides (Second Edition)"}),
    "a number in a series": ({"title": "Tides: Shore Tales, Book Two"}, {"title": "Tides (Shore Tales #2)"}),
    "a cut title": ({"title": "Tides of the Northern S…"}, {"title": "Tides of the Northern Seas"}),
    "a series before the title": (MATHS, MATHS | {"title": "青禾文库·高等数学"}),
    "two scripts": (MATHS, MATHS | {"title": "高等數學（名师推荐）", "author": "[中]王小禾"}),
    "a house and its imprint": (
        MATHS | {"list_price": "68元"},
        MATHS | {"list_price": "68元", "publisher": "小禾书店"},
    ),
}
ONE_WORK = {
    "two ISBNs": ({"isbn": isbn(1)}, {"isbn": isbn(2)}),
    "two ISBNs and a subtitle": (
        {"isbn": isbn(1), "title": "Tides: Life on the Shore"},
        {"isbn": isbn(2), "publisher": "Gull"},
    ),
    "two formats": ({"format": "Hardcover"}, {"format": "Paperback"}),
    "a format in the title": ({"title": "Tides [Hardcover]"}, {"format": "EPUB"}),
    "a reissue": ({}, {"published": "2011-06-02", "publisher": "Gull Books"}),
}
TWO_WORKS = {
    "volumes": (MATHS | {"title": "高等数学（上册）"}, MATHS | {"title": "高等数学（下册）"}),
    "editions": (MATHS | {"title": "高等数学 第2版"}, MATHS | {"title": "高等数学 第3版"}),
    "an edition field": ({"edition": "2nd"}, {"edition": "3"}),
    "a later volume": ({}, {"title": "Tides, Vol. II"}),
    "C and C++": ({"title": "Programming in C"}, {"title": "Programming in C++"}),
    "C++ and C#": ({"title": "Programming in C++"}, {"title": "Programming in C#"}),
    "years": ({"title": "Tide Tables 2024"}, {"title": "Tide Tables 2025"}),
    "a set and its volume": ({"title": "Tides (3 Volume Set)"}, {"title": "Tides, Volume 1"}),
    "authors": ({}, {"author": "Bob Stone"}),
    "translators": (MATHS | {"translator": "李一川"}, MATHS | {"translator": "桑未晚"}),
    "subtitles": ({"title": "Tides: The Atlantic"}, {"title": "Tides: A Sailor's Cookbook"}),
    "a title alone": (BARE | {"author": ""}, BARE | {"author": ""}),
    "a mistaken ISBN": ({"isbn": isbn(1)}, {"isbn": isbn(1), "title": "Baking for Crowds", "author": "Bob Stone"}),
}


@pytest.mark.parametrize(
    ("pair", "books", "works"),
    [
        pytest.param(pair, books, works, id=name)
        for pairs, books, works in ((ONE_BOOK, "a b", "a b"), (ONE_WORK, "a|b", "a b"), (TWO_WORKS, "a|b", "a|b"))
        for name, pair in pairs.items()
    ],
)
def test_two_listings(stock, pair, books, works):
    stock.take(a=TIDES | pair[0], b=TIDES | pair[1])
    assert (stock.groups(), stock.groups("work")) == (books, works)


@pytest.mark.parametrize(
    "titles",
    [
        ("Tides", "Tides Returning"),
        ("Macroeconomics", "Microeconomics"),
        ("Calculus", "Calculus: Solutions Manual"),
        ("Tides: Book One", "Tides: Book Two"),
        ("语文七年级上册", "语文八年级上册"),
        ("高等数学", "高等数学（上册）"),
    ],
)
def test_siblings_that_share_all_but_their_titles_stay_apart(stock, titles):
    series = TIDES | {"pages": "200", "list_price": "£20"}
    stock.take(a=series | {"title": titles[0]}, b=series | {"title": titles[1]})
    assert stock.groups("work") == "a|b"


def test_a_bare_title_does_not_tie_two_subtitles_together(stock):
    series = TIDES | {"pages": "200", "list_price": "£20"}
    stock.take(a=series | {"title": "Tides: Atlantic"}, b=series | {"title": "Tides: Pacific"}, c=series)
    assert stock.groups("work") == "a|b|c"


def test_a_set_and_its_volumes_stay_apart_under_one_isbn(stock):
    titles = {"a": "高等数学（全2册）", "b": "高等数学（上册）", "c": "高等数学（下册）", "d": "高等数学 下"}
    stock.take(**{source: MATHS | {"title": title, "isbn": isbn(1)} for source, title in titles.items()})
    assert stock.groups() == "a|b|c d"


def test_one_stray_set_does_not_scatter_a_volume(stock):
    volume = TIDES | {"title": "Shore Life, Volume 3: Crabs and Whelks", "isbn": isbn(1)}
    stray, unmarked = volume | {"title": "Shore Life (3 Volume Set)"}, volume | {"title": "Crabs and Whelks"}
    stock.take(a=volume, b=volume, c=volume, d=unmarked, e=stray)
    assert stock.groups() == "a b c d|e"


def test_a_listing_that_fits_two_books_joins_neither_until_it_says_more(stock):
    stock.take(a=TIDES | {"isbn": isbn(1), "format": "hardback"}, c=TIDES)
    assert stock.groups() == "a c"
    stock.take(b=TIDES | {"isbn": isbn(2), "format": "paperback"})
    assert (stock.groups(), stock.groups("work")) == ("a|b|c", "a b c")
    stock.take(c=TIDES | {"format": "paperback"})
    assert stock.groups() == "a|b c"


def test_no_chain_joins_two_isbns(stock):
    short, long = TIDES | {"pages": "200", "price": "£9"}, TIDES | {"pages": "210", "price": "£8"}
    stock.take(a=short | {"isbn": isbn(1)}, b=short, c=long, d=long | {"isbn": isbn(2)})
    assert stock.groups() == "a b|c d"


def test_a_listing_that_becomes_another_book_leaves(stock):
    stock.take(a=TIDES, b=TIDES)
    first = stock.id("a")
    stock.take(b=TIDES | {"title": "Tides (2nd Edition)", "published": "2026-05-01"})
    assert (stock.groups("work"), stock.id("a")) == ("a|b", first)


def test_a_common_title_still_finds_its_match(stock):
    poets = [f"Ann {consonant}{vowel * 2}ld" for consonant in "BCDFGHJKLM" for vowel in "aeiou"]
    assert len(poets) > LARGEST_BLOCK
    stock.take(*({"source": "a", "id": poet, "title": "Poems", "author": poet} for poet in poets))
    stock.take(b={"title": "Poems", "author": "Faald, Ann"})
    assert [listing["id"] for listing in stock.book("b")["listings"]] == ["Ann Faald", "b"]
