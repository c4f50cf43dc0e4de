"""Small seeded catalogues, so dense with look-alikes that nearly every listing has rivals."""

from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest

from mediator.catalogue import Catalogue
from mediator.home import Home
from mediator.search.live import SiteAnswer
from mediator.search.live_results import LiveResults
from mediator.search.query import parse_query
from mediator.sites import Site
from mediator.store import blocks
from mediator.store.database import Database
from tests.mediator.merge.stock import Stock, isbn, listing_ids
from tests.support.product import Product
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions
from wrappers.wrapper import Answer

SEEDS = range(6)
CHOICES = {
    "title": ["Tides", "Tides", "TIDES: A Novel", "Tides: Shore Life", "Tides, Vol. 2", "Tides (2nd ed.)", "Salt"],
    "author": ["Ann Reed", "Ann Reed", "Reed, A.", "Ann Reed, Bob Stone", "Cy Twist", ""],
    "publisher": ["Heron Press", "Heron", "Gull Books", ""],
    "published": ["2025-03-14", "2025-03-01", "2025", "2011-06-01", ""],
    "format": ["hardback", "paperback", "", ""],
    "pages": ["200", "208", ""],
    "isbn": [*map(isbn, range(4)), *[""] * 8],
}


def records(chance):
    return [
        {"source": f"site{number % 6}", "id": str(number)} | {name: chance.choice(it) for name, it in CHOICES.items()}
        for number in range(36)
    ]


def in_batches(chance, rows):
    rows = chance.sample(rows, len(rows))
    return [rows[start : start + 9] for start in range(0, len(rows), 9)]


def outcome(stock):
    """All that an export and the queue of doubts say, less ids and times."""
    unstable = ("id", "work", "listings", "first_seen")
    facts = {
        min(listing_ids(book)): {name: value for name, value in book.items() if name not in unstable}
        for book in stock.frontlist.books()
    }
    with Catalogue(stock.frontlist.home) as catalogue:
        pairs = [(doubt.one, doubt.other) for doubt in catalogue.corrections.doubts(0, 1000)]
    doubts = sorted(sorted(min(listing.id for listing in book.listings) for book in pair) for pair in pairs)
    return stock.groups(), stock.groups("work"), facts, doubts


@pytest.mark.parametrize("seed", SEEDS)
def test_neither_the_order_of_arrival_nor_earlier_versions_leave_a_trace(stock, tmp_path, monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(blocks, "LARGEST_BLOCK", 9)  # so that keys become crowded, and cease to be
    chance = Random(seed)
    earlier, final = records(chance), records(chance)
    for batch in (chance.sample(earlier, 20), *in_batches(chance, final)):
        stock.take(*batch)
    at_once = Stock(Product(tmp_path / "other"))
    at_once.take(*final)
    assert outcome(stock) == outcome(at_once)
    books = stock.frontlist.books()
    assert 1 < len(books) < len(final)
    assert all(len({listing["isbn"] for listing in book["listings"]} - {None}) <= 1 for book in books)


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_importing_again_changes_nothing(stock, seed):
    chance = Random(seed)
    rows = records(chance)
    stock.take(*rows)
    before = stock.frontlist.books()
    assert "0 new, 0 changed" in stock.take(*chance.sample(rows, len(rows))).stdout
    assert stock.frontlist.books() == before


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_every_id_ever_given_leads_to_a_book_and_an_untouched_book_keeps_its_own(stock, seed):
    chance = Random(seed)
    given, before = set(), {}
    for batch in (*in_batches(chance, records(chance)), *in_batches(chance, records(chance))[:2]):
        stock.take(*batch)
        now = {frozenset(listing_ids(book)): book["id"] for book in stock.frontlist.books()}
        assert all(now[listings] == before[listings] for listings in now.keys() & before.keys())
        given, before = given | set(now.values()), now
        with Catalogue(stock.frontlist.home) as catalogue:
            assert {catalogue.book(int(old)).id for old in given} == set(map(int, now.values()))


def live_works(stock, *answers):
    """The ids of the listings, by work and book, once these answers have come in."""
    site = Site("press", stock.frontlist.configs / "press.xml")
    with closing(Database(Home.open(stock.frontlist.home))) as db:
        results = LiveResults(db, parse_query("unseen"), datetime.now(UTC), [site] * len(answers))
        for rows in answers:
            raw = [{name: [value] for name, value in row.items() if value} for row in rows]
            listings = [to_listings(record, record["source"][0], Conventions())[0] for record in raw]
            results.add(SiteAnswer(site, Answer(listings, frozenset({"query"}))))
    return sorted(sorted([listing.id for listing in book.listings] for book in work) for work in results.extra_works)


@pytest.mark.parametrize("seed", SEEDS)
def test_live_answers_merge_the_same_one_by_one_as_all_at_once(stock, seed):
    rows = records(Random(seed))
    stock.take(*rows[:6])
    at_once = live_works(stock, rows[6:])
    assert live_works(stock, *([row] for row in rows[6:])) == at_once
    assert {row["id"] for row in rows[6:]} <= {name for work in at_once for book in work for name in book}


def test_a_later_live_answer_can_undo_a_join(stock):
    tides = {"title": "Tides", "author": "Ann Reed", "publisher": "Heron Press", "published": "2025-03-14"}
    first = [tides | {"source": "a", "id": "a", "isbn": isbn(0)}, tides | {"source": "b", "id": "b"}]
    outvoting = [first[0] | {"source": name, "id": name, "title": "Salt"} for name in "cde"]
    assert live_works(stock, first) == [[["a", "b"]]]
    assert live_works(stock, first, outvoting) == [[["a", "c", "d", "e"]], [["b"]]]
