"""The selector's pages over plain HTTP, as a browser without scripts or a feed reader meets them."""

import csv
import io
import json
from urllib.parse import parse_qs, urlencode

import feedparser
import pytest
from aiohttp.test_utils import TestClient, TestServer
from lxml import html
from yarl import URL

from mediator.catalogue import Catalogue
from tests.support.product import Product
from tests.support.stock import isbn, stock
from web.app import create_app
from web.trust import Trust

SHARP = {
    "title": "</script><b>C++ & Owls",
    "author": "Ursula K. Le Guin",
    "translator": "王明",
    "publisher": "Tawny",
    "published": "2025-03",
    "format": "hardback",
    "price": "£12.50",
    "isbn": isbn(99),
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Forty-five guides, of which the first 22 are owned."""
    frontlist = Product(tmp_path_factory.mktemp("library") / "home")
    guides = [{"title": f"Guide {number:02}", "isbn": isbn(number), "format": "paperback"} for number in range(45)]
    frontlist.ids = stock(frontlist, "press", SHARP, *guides)
    (frontlist.home / "ours.txt").write_text("\n".join(map(isbn, range(22))))
    frontlist("holdings", "add", frontlist.home / "ours.txt")
    return frontlist


@pytest.fixture(scope="module")
def server(library):
    with library.serving() as server:
        yield server


def titles(server, path):
    return [heading.text_content().strip() for heading in html.fromstring(server.text(path)).cssselect("h3")]


def post(server, path, **fields):
    with server.open(path, urlencode(fields, doseq=True).encode()) as response:
        return response.status, response.url.removeprefix(server.url), response.read().decode()


def test_hiding_keeps_counts_paging_and_exports_right(library, server):
    path = "/?q=guide&format=paperback&sort=title&hide=owned&hide=dismissed"
    post(server, "/marks", book=[library.ids["Guide 22"], library.ids["Guide 23"]], mark="dismissed")
    page = html.fromstring(server.text(path))
    assert page.cssselect("h1")[0].text_content().strip() == "21 books for guide"
    assert {count.text for count in page.cssselect(".facets .count")} == {"21"}
    later = page.cssselect("[rel=next]")[0].get("href")
    shown = titles(server, path) + titles(server, later)
    assert shown == [f"Guide {number}" for number in range(24, 45)]
    exported = server.text(page.xpath("//a[.='CSV']/@href")[0])
    assert [row["title"] for row in csv.DictReader(io.StringIO(exported.removeprefix("\ufeff")))] == shown
    assert titles(server, "/?mark=dismissed&sort=title") == ["Guide 22", "Guide 23"]


def test_a_feed_takes_the_filters_and_keeps_text_as_text(server):
    with server.open("/feed.atom?q=c%2B%2B&publisher=Tawny") as response:
        tag, feed = response.headers["ETag"], feedparser.parse(response.read())
    (entry,) = feed.entries
    assert (feed.bozo, feed.version, entry.title, entry.author) == (False, "atom10", SHARP["title"], SHARP["author"])
    assert entry.link.startswith(f"{server.url}/books/")
    assert server.open("/feed.atom?q=c%2B%2B&publisher=Tawny", If_None_Match=tag).status == 304
    for query in ("q=owls&publisher=Other", "q=%00%22%ED%A0%80zzz"):
        empty = feedparser.parse(server.text(f"/feed.atom?{query}"))
        assert (empty.bozo, empty.entries) == (False, [])


def test_a_book_page_describes_itself_to_zotero(library, server):
    page = html.fromstring(server.text(f"/books/{library.ids[SHARP['isbn']]}"))
    book = json.loads(page.cssselect("script[type='application/ld+json']")[0].text)
    assert (book["@type"], book["name"], book["isbn"]) == ("Book", SHARP["title"], SHARP["isbn"])
    assert (book["translator"][0]["name"], book["bookFormat"]) == ("王明", "https://schema.org/Hardcover")
    assert book["offers"] == [{"@type": "Offer", "price": "12.50", "priceCurrency": "GBP"}]
    coins = parse_qs(page.cssselect(".Z3988")[0].get("title"))
    assert (coins["rft.btitle"], coins["rft.au"]) == ([SHARP["title"]], ["Le Guin, Ursula K."])
    assert (coins["rft_val_fmt"], coins["rft.date"]) == (["info:ofi/fmt:kev:mtx:book"], ["2025-03"])


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/marks", {"book": "x", "mark": "ordered"}),
        ("/marks", {"book": 1, "mark": "burnt"}),
        ("/marks", {"book": 999, "mark": "ordered"}),
        ("/shortlist/1", {"copies": "-1"}),
        ("/following/9", {"name": "Owls"}),
        ("/following/9/read", {}),
        ("/following/addresses/9/test", {}),
        ("/holdings", {}),
        ("/holdings/remove", {"name": "theirs"}),
    ],
)
def test_bad_forms_are_explained(server, path, fields):
    assert post(server, path, **fields)[0] == 400


def test_a_form_leads_back_only_to_our_own_pages(server):
    assert post(server, "/marks", back="/?q=owls")[1] == "/?q=owls"
    assert post(server, "/marks", back=server.url.removeprefix("http:") + "/sites")[1] == "/shortlist"


def test_an_address_is_never_shown(server, site):
    site["/s3cret"] = 200
    pages = [
        post(server, "/following/addresses", address=f"{scheme}{site.url[4:]}/s3cret") for scheme in ("no", "json")
    ]
    pages.append(post(server, "/following/addresses/1/test"))
    assert [status for status, _, _ in pages] == [400, 200, 200]
    assert "The test was sent" in pages[-1][2]
    assert not [page for page in pages if "s3cret" in str(page)]


async def test_visitors_see_nothing_of_the_lists(library):
    library("shortlist", "add", library.ids["Guide 01"], "--note", "Private")
    library("follow", "add", "guide")
    private = ["/shortlist", "/shortlist/export", "/following", "/holdings", "/?mark=shortlisted", "/?unread=1"]
    with Catalogue(library.home) as catalogue:
        async with TestClient(
            TestServer(create_app(catalogue, Trust(public_url=URL("https://books.example"))))
        ) as guest:
            for path in (*private, "/export?format=csv&mark=shortlisted"):
                assert (await guest.get(path, allow_redirects=False)).status == 403, path
            for path in ("/?q=guide&sort=title&hide=owned", f"/books/{library.ids['Guide 01']}"):
                page = await (await guest.get(path)).text()
                assert "Guide 01" in page
                assert not [word for word in ("Owned", "hortlist", "/following", "/holdings") if word in page]
            feed = feedparser.parse(await (await guest.get("/feed.atom?q=owls")).read())
            assert feed.entries[0].link.startswith("https://books.example/books/")
