"""A listing outlives its address."""

import pytest

from tests.support.shelves import shelf

ISBN, OTHER_ISBN = "9780806513287", "9782253002697"
BOOK = {"title": "Tides", "author": "Ann Reed", "link": "http://www.press.example/b/1", "price": "£9"}


@pytest.fixture
def recrawl(frontlist, site):
    frontlist.add_site("press", site.url + "/{page}")

    def run(*pages):
        site.pages = {f"/{number}": shelf(*books) for number, books in enumerate(pages, 1)}
        frontlist("crawl")
        return frontlist.books()

    return run


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"link": "https://press.example/b/1/?utm_source=x", "price": "£8", "isbn": ISBN}),
        ({}, {"link": "/moved"}),
        ({}, {"title": "Tides, Corrected"}),
        ({"isbn": ISBN}, {"isbn": ISBN, "title": "Other", "link": "/moved"}),
        ({"id": "7", "isbn": ISBN}, {"id": "7", "isbn": OTHER_ISBN, "title": "Other", "link": "/moved"}),
    ],
)
def test_a_changed_listing_keeps_its_book_and_first_seen_date(recrawl, before, after):
    (old,) = recrawl([BOOK | before])
    (new,) = recrawl([BOOK | after])
    assert (new["id"], new["first_seen"], len(new["listings"])) == (old["id"], old["first_seen"], 1)
    assert new["listings"] != old["listings"]


def links(books):
    return sorted(listing["link"][-1] for book in books for listing in book["listings"])


@pytest.mark.parametrize(
    "twin", [{"link": "/b/2"}, {"price": "£20"}, {"title": "Another"}, {"isbn": ISBN}, {"format": "ebook"}]
)
def test_two_that_stand_side_by_side_stay_two(recrawl, twin):
    first = recrawl([BOOK, BOOK | twin])
    assert len(links(first)) == 2
    assert recrawl([BOOK | twin, BOOK]) == first


def test_a_newcomer_does_not_take_the_row_of_its_namesake_on_a_later_page(recrawl):
    (old,) = recrawl([BOOK])
    books = recrawl([BOOK | {"link": "/b/2"}], [BOOK])
    assert links(books) == ["1", "2"]
    assert books[0]["listings"][0] == old["listings"][0]


def test_a_new_isbn_at_an_old_address_is_a_new_book(recrawl):
    recrawl([BOOK | {"isbn": ISBN}])
    assert [book["isbn"] for book in recrawl([BOOK | {"isbn": OTHER_ISBN}])] == [ISBN, OTHER_ISBN]


def test_a_link_that_books_share_identifies_none_of_them(recrawl):
    recrawl([BOOK, BOOK | {"title": "Moths"}])
    assert [book["title"] for book in recrawl([BOOK, BOOK | {"title": "Owls"}])] == ["Tides", "Moths", "Owls"]


def test_a_book_that_is_featured_and_listed_is_one_listing(recrawl):
    assert links(recrawl([BOOK, {name: BOOK[name] for name in ("title", "author", "link")}])) == ["1"]


def test_every_spelling_of_an_isbn_is_one_book(frontlist, site):
    spellings = ["0-8065-1328-4", "0806513284", ISBN]
    for number, spelling in enumerate(spellings):
        site[f"/{number}"] = shelf({"title": "Tides", "isbn": spelling, "link": f"/b/{number}"})
        frontlist.add_site(f"site{number}", f"{site.url}/{number}")
    frontlist("crawl")
    assert [links(frontlist.books(spelling)) for spelling in spellings] == [["0", "1", "2"]] * 3
    assert len(frontlist.books()) == 1
