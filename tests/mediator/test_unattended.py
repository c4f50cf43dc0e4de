"""The demo publishers on a simulated clock."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from aiohttp import web

from frontlist.demo.publishers import DemoPublishers
from frontlist.demo.site import DemoSite
from mediator.catalogue import Catalogue
from tests.support.fake_site import in_thread
from tests.support.product import Product

START = datetime(2026, 3, 1, 12, tzinfo=UTC)
DAYS = 90
REDESIGNS = {9: "dangling-pointer", 18: "marsh-lantern", 27: "qingtong", 36: "kittiwake", 45: "snail-thimble"}
REDESIGNS |= {54: "two-moons", 63: "dangling-pointer", 72: "marsh-lantern"}
OUTAGES = [
    lambda: web.Response(status=403),
    lambda: web.Response(text="<h1>Down for maintenance</h1>", content_type="text/html"),
    lambda: web.Response(text="<title>Just a moment...</title>", content_type="text/html"),
    lambda: web.Response(text="<p>Hello.</p>", content_type="text/html"),
]


@pytest.fixture
def outages(monkeypatch):
    """A site's id to what it answers with instead, and after how many more requests."""
    out, application = {}, DemoSite.application

    def failing(site):
        @web.middleware
        async def fail(request, handler):
            if site.id in out and request.path != "/robots.txt":
                out[site.id][1] -= 1
                if out[site.id][1] < 0:
                    return out[site.id][0]()
            return await handler(request)

        app = application(site)
        app.middlewares.append(fail)
        return app

    monkeypatch.setattr(DemoSite, "application", failing)
    return out


@contextmanager
def restarted(home, day):
    with Catalogue(home, clock=lambda: START + timedelta(days=day)) as catalogue:
        yield catalogue


def still_to_come(site):
    """The newest third. A repair can learn only what some known book shows, so one with each rare field is out."""
    books = site.listed_books()
    specimens = [book for field in ("series", "translator") for book in [b for b in books if getattr(b, field)][-1:]]
    return {site.page_key(book) for book in books[: len(books) // 3]} - set(map(site.page_key, specimens))


def facts(product):
    """Everything that each site says of each book, and which books there are."""
    books = product.books()
    for book in books:
        for listing in book["listings"]:
            listing.pop("first_seen", None)
        book["listings"].sort(key=lambda listing: listing["source"])
    return {book["isbn"]: {k: v for k, v in book.items() if k not in ("id", "work", "first_seen")} for book in books}


async def test_ninety_days_of_new_books_outages_redesigns_and_restarts(frontlist, tmp_path, outages):
    chance, reference = Random(7), Product(tmp_path / "reference")
    with in_thread(DemoPublishers(START.date(), slow_seconds=0)) as demo:
        for product in (reference, frontlist):
            demo.write_configs(product.configs)
        reference("crawl")
        unpublished = []
        for site in demo.sites.values():
            late = still_to_come(site)
            unpublished += [(chance.randrange(1, DAYS - 4), site, key, site.formats_on(key)) for key in sorted(late)]
            site.books = [book for book in site.books if site.page_key(book) not in late]
        first_seen, outcomes = {}, []
        for day in range(DAYS):
            for _, site, _, formats in (entry for entry in unpublished if entry[0] == day):
                site.books = [*site.books, *map(replace, formats)]
            if day in REDESIGNS:
                demo.sites[REDESIGNS[day]].redesign()
            outages.clear()
            if 0 < day < DAYS - 4 and chance.random() < 0.3:
                outages[chance.choice(list(demo.sites))] = [chance.choice(OUTAGES), chance.choice([0, 0, 1])]
            if day % 7 in (5, 6):  # switched off over the weekend
                continue
            with restarted(frontlist.home, day) as catalogue:
                outcomes += (await catalogue.crawl(catalogue.due_sites())).values()
            for book in frontlist.books() if day % 7 == 0 else ():
                assert first_seen.setdefault(book["isbn"], (book["id"], book["first_seen"])) == (
                    book["id"],
                    book["first_seen"],
                )
    with restarted(frontlist.home, DAYS - 1) as catalogue:
        assert {status.site.id: status.error for status in catalogue.health() if status.error} == {}
    assert sorted(run.site for run in outcomes if run.repair) == sorted(REDESIGNS.values())
    assert {run.outcome for run in outcomes} >= {"ok", "down", "blocked", "changed"}
    assert len(frontlist.books()) == len({book.isbn for site in demo.sites.values() for book in site.books})
    assert facts(frontlist) == facts(reference)
