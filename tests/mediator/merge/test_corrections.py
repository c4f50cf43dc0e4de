from itertools import count

import pytest

from tests.mediator.merge.stock import TIDES, isbn
from tests.support.shelves import shelf

REISSUE = TIDES | {"published": "2011-06-02"}


@pytest.fixture
def crawl(frontlist, site):
    """Each call changes every price, so that every listing is matched again."""
    prices = count(10)

    def run(**by_site):
        for name, book in by_site.items():
            site[f"/{name}"] = shelf(book | {"id": name, "price": f"£{next(prices)}"})
            frontlist.add_site(name, f"{site.url}/{name}")
        frontlist("crawl")

    return run


@pytest.mark.parametrize("book", [TIDES, TIDES | {"isbn": isbn(1)}], ids=["by evidence", "by ISBN"])
def test_a_split_outlasts_crawls_and_can_be_undone(stock, frontlist, crawl, book):
    stock.take(a=book)
    crawl(b=book, c=book)
    first = stock.id("a")
    frontlist("split", first, "b")
    second = stock.id("b")
    crawl(b=book, c=book)
    assert (stock.groups(), stock.id("a"), stock.id("b")) == ("a c|b", first, second)
    frontlist("join", second, first)
    crawl(b=book, c=book)
    assert (stock.groups(), stock.id("b")) == ("a b c", first)
    assert frontlist("explain", second).stdout.startswith(f"Book {first}:")


def test_a_join_outlasts_crawls_and_a_split_gives_the_id_back(stock, frontlist, crawl):
    stock.take(a=TIDES)
    crawl(b={"title": "Gezeiten"})
    ids = stock.id("a"), stock.id("b")
    frontlist("join", *ids)
    crawl(b={"title": "Die Gezeiten"})
    assert stock.groups() == "a b"
    assert "joined by the operator" in frontlist("explain", ids[0]).stdout
    frontlist("split", ids[0], "a")
    assert (stock.id("a"), stock.id("b")) == ids


def test_a_join_gives_way_to_two_isbns(stock, frontlist):
    stock.take(a=TIDES | {"isbn": isbn(1)}, b={"title": "Gezeiten"})
    frontlist("join", stock.id("a"), stock.id("b"))
    stock.take(b={"title": "Gezeiten", "isbn": isbn(2)})
    assert stock.groups() == "a|b"


def test_works_can_be_joined_and_parted(stock, frontlist, crawl):
    books = {"a": TIDES | {"isbn": isbn(1)}, "b": TIDES | {"isbn": isbn(2)}, "c": {"title": "Gezeiten"}}
    crawl(**books)
    frontlist("split", "--work", stock.id("b"))
    frontlist("join", "--work", stock.id("a"), stock.id("c"))
    crawl(**books)
    assert (stock.groups(), stock.groups("work")) == ("a|b|c", "a c|b")


@pytest.mark.parametrize(("verdict", "groups"), [(["join"], "a b"), (["doubts", "dismiss"], "a|b")])
def test_a_settled_doubt_never_returns(stock, frontlist, crawl, verdict, groups):
    crawl(a=TIDES, b=REISSUE)
    assert "published at different times" in frontlist("doubts").stdout
    frontlist(*verdict, stock.id("a"), stock.id("b"))
    crawl(a=TIDES, b=REISSUE)
    assert (stock.groups(), frontlist("doubts").stdout) == (groups, "")


def test_search_follows_a_correction(stock, frontlist):
    stock.take(a=TIDES, b=TIDES)
    frontlist("split", stock.id("a"), "b")
    assert len(frontlist.lines("search", "tides")) == 2


def test_explain_names_sources_dissent_and_evidence(stock, frontlist):
    stock.take(a=TIDES | {"pages": "200"}, b=TIDES | {"pages": "200"}, c=TIDES | {"pages": "208"})
    text = frontlist("explain", stock.id("a")).stdout
    assert "pages: 200  [a, b]\n      not 208  [c]" in text
    assert "same title (+5), same author (+3)" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("join 1 2", "different ISBNs"),
        ("join 1 1", "already one book"),
        ("join 1 99", "no book 99"),
        ("explain 99", "no book 99"),
        ("split 1", "must take some"),
        ("split 1 a", "must take some"),
        ("split 1 b", "has no listing “b”"),
        ("split --work 1", "already a work of its own"),
    ],
)
def test_what_cannot_be_done_is_explained(stock, frontlist, arguments, cause):
    stock.take(a=TIDES | {"isbn": isbn(1)}, b={"title": "Gezeiten", "isbn": isbn(2)})
    assert cause in frontlist(*arguments.split(), status=2).stderr
    assert stock.groups("work") == "a|b"
