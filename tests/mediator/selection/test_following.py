import pytest

from tests.support.shelves import shelf
from tests.support.stock import isbn, stock
from wrappers.errors import InputError

OWLS = {"title": "Owls at Dusk", "author": "Ann Vole", "isbn": isbn(1)}


@pytest.fixture
def news(frontlist, desk):
    """Follows owls in a catalogue that has one such book already, and reads what is new."""
    stock(frontlist, "press", "Old Owls")
    frontlist("follow", "add", "owls")

    def read():
        desk.send_news()
        return [part.split("\n")[0] for part in frontlist("follow", "read", 1).stdout.split("\n\n") if part]

    return read


def feed(desk, text="owls"):
    return {entry.id: entry.formats[0].title for entry in desk.following.feed(text, ())}


def test_only_what_matches_and_came_later_is_news_and_only_once(frontlist, news):
    assert news() == []
    stock(frontlist, "press", "Old Owls", OWLS, "Moths")
    assert "owls: 1 new" in frontlist("follow").stdout
    assert news() == ["Owls at Dusk"]
    assert news() == []


def test_a_first_import_floods_neither_the_search_nor_its_feed(frontlist, desk, news):
    before = feed(desk)
    stock(frontlist, "shop", *(f"Owls of Region {number}" for number in range(30)))
    assert news() == []
    assert feed(desk) == before
    assert list(before.values()) == ["Old Owls"]


def test_a_new_price_link_and_isbn_make_no_news(frontlist, desk, site):
    site["/"] = shelf("Old Owls")
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    saved = desk.following.follow("owls")
    book = {"title": "Owls at Dusk", "author": "Ann Vole", "link": "http://press.example/1", "price": "£5"}
    site["/"] = shelf(book, "Old Owls")
    frontlist("crawl")
    assert desk.following.unread_counts() == {saved.id: 1}
    desk.following.mark_read(saved.id, desk.following.bookmark())
    before = feed(desk)
    site["/"] = shelf(book | {"link": "https://press.example/1", "price": "£4", "isbn": isbn(1)}, "Old Owls")
    assert "1 changed" in frontlist("crawl").stdout
    assert desk.following.unread_counts() == {}
    assert feed(desk) == before
    assert list(before.values()) == ["Owls at Dusk", "Old Owls"]


def test_a_second_listing_and_a_split_make_no_news(frontlist, catalogue, desk, news):
    stock(frontlist, "shop", "Moths")
    stock(frontlist, "press", OWLS)
    assert news() == ["Owls at Dusk"]
    before = feed(desk)
    ids = stock(frontlist, "shop", {"title": "Owls at Dusk", "author": "Ann Vole"})
    assert news() == []
    catalogue.corrections.split(ids["Owls at Dusk"], ["shop"])
    assert frontlist.titles("dusk") == ["Owls at Dusk"] * 2
    assert news() == []
    assert feed(desk) == before


def test_a_book_that_was_announced_stays_so_when_it_joins_an_older_one(frontlist, catalogue, news):
    stock(frontlist, "shop", "Moths")
    stock(frontlist, "shop", "Night Birds")
    ids = stock(frontlist, "press", OWLS)
    assert news() == ["Owls at Dusk"]
    catalogue.corrections.join(ids["Night Birds"], ids["Owls at Dusk"])
    stock(frontlist, "library", OWLS)
    assert len(frontlist.books("dusk")[0]["listings"]) == 3
    assert news() == []


def test_a_book_is_announced_when_a_later_listing_makes_it_match(frontlist, news):
    stock(frontlist, "press", {"title": "Dusk", "isbn": isbn(1)})
    assert news() == []
    stock(frontlist, "shop", {"title": "Dusk", "isbn": isbn(1), "subject": "Owls"})
    assert news() == ["Dusk"]


def test_formats_that_come_together_count_once(frontlist, desk, news):
    stock(frontlist, "press", OWLS | {"format": "hardback"}, OWLS | {"isbn": isbn(2), "format": "ebook"})
    assert desk.following.unread_counts() == {1: 1}
    assert list(feed(desk).values()) == ["Owls at Dusk", "Old Owls"]


def test_what_comes_while_the_page_is_open_stays_unread(frontlist, desk, news):
    stock(frontlist, "press", OWLS)
    bookmark = desk.following.bookmark()
    stock(frontlist, "press", "Later Owls")
    desk.following.mark_read(1, bookmark)
    assert news() == ["Later Owls"]


def test_filters_are_part_of_a_saved_search(frontlist, desk, news):
    saved = desk.following.follow("", (("publisher", "Tawny"), ("format", "ebook")))
    assert desk.following.follow(" ", (("format", "ebook"), ("publisher", "Tawny"))) == saved
    books = [{"title": title, "publisher": "Tawny", "format": title} for title in ("ebook", "hardback")]
    stock(frontlist, "press", *books)
    assert [book.title for book in desk.following.unread(saved.id)] == ["ebook"]


def test_mistakes_are_named(frontlist, desk, news):
    assert "no saved search 7" in frontlist("follow", "remove", 7, status=2).stderr
    with pytest.raises(InputError, match="no kind of digest"):
        desk.following.change(1, every="hourly")
    frontlist("follow", "remove", 1)
    assert "No search is saved" in frontlist("follow").stderr
