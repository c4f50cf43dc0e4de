import time
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import aiohttp
import pytest
from lxml import etree
from stdnum import isbn

from frontlist.demo.book import invented_isbn
from frontlist.demo.covers import draw_cover
from frontlist.demo.publishers import DemoPublishers
from frontlist.demo.site import REMEMBERED_REQUESTS
from wrappers.config.reader import read_config
from wrappers.fetch.client import Client
from wrappers.wrapper import Wrapper

TODAY = date(2026, 3, 14)
SITE_IDS = list(DemoPublishers(TODAY).sites)


@pytest.fixture
async def demo():
    async with DemoPublishers(TODAY, slow_seconds=0) as running:
        yield running


async def get(site, path):
    async with aiohttp.ClientSession() as session, session.get(site.url + path) as reply:
        return reply, await reply.read()


async def text_of(site, path):
    reply, body = await get(site, path)
    assert reply.status == 200, path
    return body.decode(site.charset)


def books_on(day):
    return {book.isbn: book for site in DemoPublishers(day).sites.values() for book in site.books}


def test_about_three_hundred_distinct_books_are_dated_around_today():
    books = books_on(TODAY).values()
    days = [(book.published - TODAY).days for book in books]
    assert 300 <= len(books) == len({(book.title, book.format) for book in books}) <= 350
    assert -305 <= min(days) < -200
    assert 90 < max(days) <= 122
    assert sum(-21 <= day <= 0 for day in days) >= 20


def test_isbns_are_valid_and_in_no_registration_group():
    for number in books_on(TODAY):
        assert isbn.is_valid(number)
        assert isbn.split(number)[1] == ""


def test_every_blurb_says_that_it_is_invented():
    for book in books_on(TODAY).values():
        assert any(word in book.description for word in ("invented", "虚构", "虛構"))


def test_only_dates_change_from_day_to_day():
    later = timedelta(days=40)
    moved = {number: replace(book, published=book.published + later) for number, book in books_on(TODAY).items()}
    assert books_on(TODAY + later) == moved


def test_covers_are_well_formed_and_name_their_book():
    for book in books_on(TODAY).values():
        lettering = etree.fromstring(draw_cover(book)).iterfind(".//{*}text")
        assert book.title.replace(" ", "") in "".join(line.text for line in lettering).replace(" ", "")


async def test_most_books_have_a_cover(demo):
    site = demo.sites["marsh-lantern"]
    bare = [book for book in site.books if not book.has_cover]
    assert 0 < len(bare) < len(site.books) / 4
    assert (await get(site, f"/covers/{bare[0].isbn}.svg"))[0].status == 404
    assert (await get(site, f"/covers/{site.books[0].isbn}.svg"))[0].content_type == "image/svg+xml"


@pytest.mark.parametrize("site_id", SITE_IDS)
async def test_every_kind_of_page_says_that_it_is_invented(demo, site_id):
    site = demo.sites[site_id]
    for path in ("/", "/about", site.list_path + "?page=99", site.link(site.books[0])):
        assert "invented for the Frontlist demo" in await text_of(site, path)
    assert "Disallow" in await text_of(site, "/robots.txt")


@pytest.mark.parametrize("path", ["/catalogue?page=two", "/books/unwritten"])
async def test_a_wrong_address_is_not_found(demo, path):
    assert (await get(demo.sites["marsh-lantern"], path))[0].status == 404


async def test_the_old_site_is_gbk_labelled_gb2312(demo, tmp_path):
    site = demo.sites["qingtong"]
    reply, body = await get(site, "/")
    assert reply.charset == "gb2312"
    assert "沈镕川" in body.decode("gbk")
    with pytest.raises(UnicodeDecodeError):
        body.decode("gb2312")
    demo.write_configs(tmp_path)
    assert 'encoding="gb2312"?>\n<config name="青桐' in (tmp_path / "qingtong.xml").read_text(encoding="gb2312")


async def test_the_shop_spells_a_publishers_book_its_own_way(demo):
    book, shop = demo.sites["marsh-lantern"].books[0], demo.sites["two-moons"]
    repeated = next(stocked for stocked in shop.books if stocked.publisher == book.publisher)
    page = await text_of(shop, shop.link(repeated))
    assert isbn.to_isbn10(repeated.isbn) in page
    assert repeated.authors[0].split()[-1] + ", " in page
    assert shop.sale_price(repeated) < repeated.price


async def test_pages_follow_changes_to_the_books(demo):
    site = demo.sites["dangling-pointer"]
    soon = TODAY + timedelta(days=200)
    site.books.append(replace(site.books[0], isbn=invented_isbn(999, 1), published=soon, price=Decimal("123.45")))
    assert "$123.45" in await text_of(site, "/titles")


async def test_the_slow_site_takes_its_time():
    async with DemoPublishers(TODAY, slow_seconds=0.2) as demo:
        started = time.monotonic()
        await text_of(demo.sites["snail-thimble"], "/")
        assert time.monotonic() - started >= 0.15


async def test_only_the_latest_requests_are_remembered(demo):
    site = demo.sites["two-moons"]
    site.requests.extend(["/old"] * REMEMBERED_REQUESTS)
    await get(site, "/new?page=2")
    assert len(site.requests) == REMEMBERED_REQUESTS
    assert site.requests[-1] == "/new?page=2"


def wrapper_for(demo, site_id, folder):
    demo.write_configs(folder)
    return Wrapper(read_config(folder / f"{site_id}.xml"))


@pytest.mark.parametrize("site_id", SITE_IDS)
async def test_each_config_reads_every_book_of_its_site(demo, site_id, tmp_path):
    harvests = [harvest async for harvest in wrapper_for(demo, site_id, tmp_path).crawl(Client())]
    listings = [listing for harvest in harvests for listing in harvest.all_listings]
    books = {book.isbn: book for book in demo.sites[site_id].books}
    assert [warning for harvest in harvests for warning in harvest.warnings] == []
    assert sorted(listing.isbn for listing in listings) == sorted(books)
    for listing in listings:
        book = books[listing.isbn]
        price = listing.list_price or listing.price
        assert (listing.title, listing.subtitle or "") in [(book.title, book.subtitle), (book.full_title, "")]
        assert [person.name for person in listing.contributors] == [*book.authors, *filter(None, [book.translator])]
        assert (price.amount, price.currency) == (book.price, book.currency)
        assert (listing.published, listing.description) == (book.published.isoformat(), book.description)
        assert bool(listing.cover) == book.has_cover


@pytest.mark.parametrize(
    ("site_id", "query", "title"),
    [
        ("dangling-pointer", "c# tears", "C# Without Tears"),
        ("two-moons", "慢車", "島嶼慢車"),
        ("kittiwake", "seaweed", "Who Owns the Seaweed?"),
    ],
)
async def test_a_config_asks_its_sites_search(demo, site_id, query, title, tmp_path):
    answer = await wrapper_for(demo, site_id, tmp_path).search(Client(), {"query": query})
    assert {listing.title for listing in answer.listings} == {title}
