from datetime import date

import pytest

from frontlist.demo.publishers import DemoPublishers
from tests.support.fake_site import in_thread
from tests.support.invented_books import books
from tests.support.list_styles import STYLES, framed
from wrappers.config.reader import parse_config
from wrappers.config.types import Rules
from wrappers.fetch.client import Client, Manners
from wrappers.learn.discovery.found import Declined
from wrappers.learn.discovery.identity import site_id_for
from wrappers.learn.discovery.site import discover_site
from wrappers.wrapper import Wrapper

BOOKS = list(books())
PLAIN = STYLES["woo grid with sale prices"]


async def discovered(url):
    async with Client().session([url], Manners(delay=0, concurrency=2)) as session:
        return await discover_site(url, session)


async def crawled(found, folder):
    """Through the XML, as it would be saved."""
    config = parse_config(found.xml.replace(b"</config>", b'<fetch delay="0"/></config>'), "site", folder)
    return [listing async for harvest in Wrapper(config).crawl(Client()) for listing in harvest.all_listings]


@pytest.fixture(scope="module")
def demo():
    with in_thread(DemoPublishers(date(2026, 3, 14), slow_seconds=0)) as publishers:
        yield publishers.sites


@pytest.mark.parametrize(
    ("name", "path"),
    [
        *((name, "/") for name in ("qingtong", "marsh-lantern", "dangling-pointer", "snail-thimble", "two-moons")),
        *(("paper-comet", "/"), ("kittiwake", "/"), ("kittiwake", "/api/titles")),
    ],
)
async def test_a_demo_publisher_is_read_in_full_from_its_address(demo, tmp_path, name, path):
    site = demo[name]
    site.requests.clear()
    found = await discovered(site.url + path)
    assert len(site.requests) <= 8
    listings = {listing.isbn: listing for listing in await crawled(found, tmp_path)}
    assert {book.isbn for book in site.listed_books()} <= listings.keys() <= {book.isbn for book in site.books}
    for book in site.listed_books():
        listing = listings[book.isbn]
        assert book.title in listing.title
        assert book.published.isoformat().startswith(listing.published)
        assert len([person for person in listing.contributors if person.role == "author"]) == len(book.authors)
    assert bool(found.config.search) == bool(site.search_path)


async def test_a_feed_is_preferred_where_it_has_the_books(demo):
    found = await discovered(demo["paper-comet"].url + "/new")
    assert (found.page.url, found.config.books.rules) == (demo["paper-comet"].url + "/feed.atom", Rules())


async def test_a_home_page_leads_to_the_new_books(site):
    site["/"] = (
        '<title>青桐出版社-首页</title><a href="/n">新闻动态</a><a href="/all">图书中心</a><a href="/xs">新书速递</a>'
    )
    listing = STYLES["bare card"].listing(list(books("zh"))).replace("¥", "￥")
    site["/xs"] = f'<meta charset="gbk"><html lang="en"><title>新书速递_青桐出版社</title>{listing}'.encode("gbk")
    config = (await discovered(site.url)).config
    assert (config.name, config.books.request.urls, config.encoding) == ("青桐出版社", (f"{site.url}/xs",), "gbk")
    assert (config.conventions.language, config.conventions.currency) == ("zh", "CNY")


async def test_another_page_without_books_is_declined_and_points_to_them(site):
    site["/about"] = '<h1>About us</h1><a href="/fresh">New releases</a>'
    with pytest.raises(Declined, match=f"may be at {site.url}/fresh"):
        await discovered(f"{site.url}/about")


async def test_book_pages_vouch_for_a_list_and_are_read(site, tmp_path):
    site["/shop"] = PLAIN.listing(BOOKS[:4])
    with pytest.raises(Declined, match="nothing shows"):
        await discovered(f"{site.url}/shop")
    for book in BOOKS:
        site[book["link"]] = "<h1>{title}</h1><p>Author: {author}</p><p>ISBN: {isbn}</p>".format_map(book)
    found = await discovered(f"{site.url}/shop")
    assert found.discovery.sure
    assert [listing.isbn for listing in await crawled(found, tmp_path)] == [book["isbn"] for book in BOOKS[:4]]


async def test_what_fails_on_trial_is_left_out(site):
    extras = '<a rel="next" href="?page=2">Next</a><form action="/list"><input name="q"></form><a href="/feed">RSS</a>'
    site["/list"] = framed(STYLES["definition list"].listing(BOOKS) + extras)  # whatever the query
    site["/feed"] = f"<rss><channel><item><title>Salt</title><guid>{BOOKS[3]['isbn']}</guid></item></channel></rss>"
    found = await discovered(f"{site.url}/list")
    assert (found.page.url, found.is_paged) == (f"{site.url}/list", False)
    assert (found.config.search, found.config.detail) == (None, None)
    assert "only the first can be read" in found.discovery.doubts[-1]


async def test_a_platform_is_extended(site, tmp_path):
    site["/collections/new"] = framed(PLAIN.listing(BOOKS[:4]), head='<script src="/cdn/shop/t/theme.js"></script>')
    variants = ([{"price": "9.00", "sku": book["isbn"]}] for book in BOOKS)
    products = [{"title": book["title"], "handle": book["n"], "variants": next(variants)} for book in BOOKS]
    site["/collections/new/products.json"] = {"products": products}
    found = await discovered(f"{site.url}/collections/new")
    assert b'extends="shopify"' in found.xml
    assert b"<record" not in found.xml
    assert [listing.isbn for listing in await crawled(found, tmp_path)] == [book["isbn"] for book in BOOKS]


@pytest.mark.parametrize(
    ("url", "name"),
    [("https://www.tin-press.co.uk/a", "tin-press"), ("https://shop.eel.example", "eel"), ("http://[::1]/", "a-b")],
)
def test_a_site_is_named_after_its_host(url, name):
    assert site_id_for(url, "A & B") == name
