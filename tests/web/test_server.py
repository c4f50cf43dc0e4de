import base64
import shutil
from urllib.parse import quote

import pytest
from aiohttp.test_utils import TestClient, TestServer
from lxml import html

from mediator.catalogue import Catalogue
from tests.support.product import eventually
from tests.support.shelves import shelf
from web.app import create_app
from web.trust import Trust

GIF = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")


def total(server, query=""):
    return server.json(f"/api/v1/books?q={quote(query)}")["total"]


def test_configs_take_effect_and_sites_are_recrawled_without_a_restart(frontlist, site):
    site["/"], site["/other"] = shelf("A"), shelf("B")
    with frontlist.serving() as server:
        assert "The shelves are empty" in server.text("/")
        path = frontlist.add_site("press", site.url, attributes='name="First Press"')
        eventually(lambda: total(server) == 1)
        frontlist.add_site("press", f"{site.url}/other", '<schedule every="1s"/>', 'name="First Press"')
        eventually(lambda: total(server) == 2)
        site["/other"] = shelf("C")
        eventually(lambda: total(server) == 3)
        assert "3 listings" in server.text("/sites")
        path.unlink()
        assert "First Press" not in server.text("/sites")
        shutil.rmtree(frontlist.home / "index")
        eventually(lambda: server.open("/api/v1/books").status == 200)
        assert total(server) == 3


@pytest.mark.parametrize("query", ["node.js", "O'Reilly", '"', "a::b", "AND", " ", "price:..", "\0", "书" * 1000])
def test_no_query_is_an_error(demo_server, query):
    assert "<h1>" in demo_server.text(f"/?q={quote(query)}")
    assert total(demo_server, query) >= 0


@pytest.mark.parametrize("parameters", ["q=" + "x" * 1001, "page=0", "page=x", "sort=best", "shelf=top"])
def test_a_bad_parameter_is_explained(demo_server, parameters):
    assert "Bad Request" in demo_server.text(f"/?{parameters}", 400)
    assert demo_server.json(f"/api/v1/books?{parameters}", 400)["detail"]


def test_the_api_counts_filters_and_pages(demo_server):
    everything = demo_server.json("/api/v1/books?limit=0")
    assert everything["total"] == demo_server.json("/healthz")["books"] > 250
    assert set(everything["facets"]) == {"publisher", "site", "subject", "year", "format", "language"}
    site = everything["facets"]["site"][0]
    first, second = (demo_server.json(f"/api/v1/books?site={site['value']}&offset={at}") for at in (0, 20))
    assert first["total"] == site["count"]
    assert len({book["id"] for book in first["books"] + second["books"]}) == 40


def test_a_missing_book_is_a_page(demo_server):
    assert "no such book" in demo_server.text("/books/999999", 404)
    assert "Not Found" in demo_server.text(f"/books/{'9' * 30}", 404)


@pytest.fixture
async def client(frontlist):
    """The application alone: nothing is crawled unless the test does it."""
    with Catalogue(frontlist.home) as catalogue:
        async with TestClient(TestServer(create_app(catalogue, Trust()))) as client:
            yield client


async def page_at(client, path):
    response = await client.get(path)
    assert response.status == 200
    return html.fromstring(await response.text())


async def test_a_plus_survives_the_next_page_link(client, frontlist, site):
    site["/"] = shelf(*(f"{language} Part{number}" for language in ("C++", "C#", "C") for number in range(25)))
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    first = await page_at(client, "/?q=c%2B%2B")
    second = await page_at(client, first.xpath("//a[@rel='next']/@href")[0])
    assert [title.text_content().split()[0] for title in second.cssselect("h3")] == ["C++"] * 5


async def test_a_sites_text_stays_text(client, frontlist, site):
    attack = '"><script>alert(1)</script><!--live-->'
    fields = dict.fromkeys(("title", "author", "publisher", "subject", "format", "description", "price"), attack)
    site["/"] = shelf(fields | {"link": "javascript:alert(1)", "cover": "javascript:alert(1)"})
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    for path in ("/", f"/?q={quote(attack)}&live=1", "/books/1", "/sites/press"):
        page = await page_at(client, path)
        assert attack[:20] in page.text_content()
        assert not page.xpath(
            "//script[not(@src or @type='application/ld+json')] | //@href[starts-with(., 'javascript')]"
        )


async def test_a_merged_away_id_redirects(client, frontlist, site):
    site["/a"], site["/b"] = shelf({"title": "A", "isbn": "0806513284"}), shelf({"title": "B", "link": "/1"})
    for name in "ab":
        frontlist.add_site(name, f"{site.url}/{name}")
        frontlist("crawl", name)
    site["/b"] = shelf({"title": "A", "link": "/1", "isbn": "0806513284"})
    frontlist("crawl")
    assert (await client.get("/books/2")).url.path == "/books/1"


@pytest.mark.parametrize("host", ["wants its own referer", "wants none", "refuses", "sends html", "is another server"])
async def test_covers(client, frontlist, site, new_site, host):
    other = new_site()
    other["/c"], site["/c"] = (
        GIF,
        {
            "wants its own referer": lambda request: GIF if site.url in request.headers.get("Referer", "") else 403,
            "wants none": lambda request: 403 if "Referer" in request.headers else GIF,
            "sends html": "<script>alert(1)</script>",
        }.get(host, 403),
    )
    site["/"] = shelf({"title": "A", "link": "/a", "cover": f"{other.url}/c" if host == "is another server" else "/c"})
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    response = await client.get("/books/1/cover")
    assert (response.status, response.content_type) == (200, "image/gif" if "wants" in host else "image/svg+xml")
    asked = len(site.visits)
    assert await (await client.get("/books/1/cover")).read() == await response.read()
    assert (len(site.visits), other.visits) == (asked, [])


async def test_foreign_hosts_and_cross_site_changes_are_refused(client, frontlist, site):
    frontlist.add_site("press", site.url)
    assert (await client.get("/", headers={"Host": "evil.example"})).status == 403
    for headers in ({"Origin": "http://evil.example"}, {"Sec-Fetch-Site": "cross-site"}):
        assert (await client.post("/sites/disable", data={"site": "press"}, headers=headers)).status == 403
    assert " off " not in frontlist("sites").stdout
    assert (await client.post("/sites/disable", data={"site": "press"})).status == 200
    assert " off " in frontlist("sites").stdout
