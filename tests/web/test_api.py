import json
import socket
import subprocess
import sys
from urllib.parse import quote, urlsplit

import pytest
from aiohttp.test_utils import TestClient, TestServer
from lxml import etree
from yarl import URL

from mediator.catalogue import Catalogue
from tests.support.fake_site import FakeSite, in_thread
from tests.support.product import Product, eventually
from tests.support.shelves import shelf
from web.app import create_app
from web.trust import Trust
from wrappers.schema.xml import BOOKS_XSD

PASSWORD = "correct horse"
REAL_IDS_AT_TIMES = """
dictionaries.sites.values = ["press", "gone", "off", "invalid"]
dictionaries.books.values = ["1", "2", "3"]
[parameters]
"path.site" = { dictionary = "sites", probability = 0.6 }
"path.id" = { dictionary = "books", probability = 0.6 }
"""
TIDES = {"title": "Tides", "link": "/1", "isbn": "0806513284", "price": "£9", "author": "Ann Reed", "published": "2025"}


@pytest.fixture(scope="module")
def press():
    with in_thread(FakeSite()) as site:
        site["/"] = shelf(TIDES, "Moths")
        yield site


@pytest.fixture(scope="module")
def product(tmp_path_factory, press):
    """A working site, a failing one, an invalid one, one that is off, and an import whose book merged away."""
    product = Product(tmp_path_factory.mktemp("api") / "home")
    product.add_site("press", press.url)
    product.add_site("gone", f"{press.url}/gone")
    product.add_site("off", press.url, attributes='enabled="false"')
    (product.configs / "invalid.xml").write_text("<config>")
    product("crawl", status=1)
    for row in ("7,Ebb,", "7,Tides,0806513284"):
        (path := product.home.parent / "stock.csv").write_text(f"id,title,isbn\n{row}")
        product("import", path, "--source", "书店/{a}")
    return product


@pytest.fixture(scope="module")
def server(product):
    with product.serving() as server:
        yield server


def problem(response):
    body = json.load(response)
    assert (response.headers.get_content_type(), body["status"]) == ("application/problem+json", response.status)
    return response.status, body["detail"]


def test_one_book_and_a_merged_away_id(server):
    (book,) = server.json("/api/v1/books?q=tides")["books"]
    assert server.json(f"/api/v1/books/{book['id']}") == book
    assert server.open("/api/v1/books/3").url == f"{server.url}/api/v1/books/{book['id']}"


def test_sites_and_their_runs(server):
    sites = {site["id"]: site for site in server.json("/api/v1/sites")["sites"]}
    assert [sites[name]["state"] for name in ("press", "invalid", "off")] == ["ok", "invalid", "off"]
    assert ("404" in sites["gone"]["error"], sites["gone"]["last_success"]) == (True, None)
    assert server.json("/api/v1/sites/press") == sites["press"]
    assert server.json("/api/v1/sites/press/runs")["runs"][0] == sites["press"]["last_run"]
    assert sites["press"]["listings"] == sites["press"]["last_run"]["found"] >= 2


def test_records_are_one_sources_listings_in_the_shared_schema(server):
    def records(source, query=""):
        document = etree.parse(server.open(f"/api/v1/sites/{quote(source, safe='')}/records?q={query}"))
        etree.XMLSchema(file=BOOKS_XSD).assertValid(document)
        return [(listing.get("source"), listing.findtext("title")) for listing in document.getroot()]

    assert {("press", "Tides"), ("press", "Moths")} <= set(records("press"))
    assert records("press", "tides") == [("press", "Tides")]
    assert records("书店/{a}") == [("书店/{a}", "Tides")]
    assert records("off") == []


def test_live_search_finds_a_book_that_a_requested_crawl_then_stores(server, press):
    press["/"] = shelf(TIDES, "Moths", "Owls")
    live = server.json("/api/v1/live?q=owls+OR+moths")
    assert [(book["title"], bool(book["id"])) for book in live["books"]] == [("Moths", True), ("Owls", False)]
    assert {site["id"]: bool(site["error"]) for site in live["sites"]} == {"press": 0, "gone": 1, "invalid": 1}
    response = server.open("/api/v1/sites/press/crawl", b"")
    assert response.status == 202
    eventually(lambda: server.json(response.headers["Location"])["last_run"]["added"] == 1)
    eventually(lambda: server.json("/api/v1/books?q=owls")["total"] == 1)


@pytest.mark.parametrize(
    ("path", "data", "status", "words"),
    [
        ("books/99", None, 404, "no such book"),
        ("books?limit=1001", None, 400, "from 0 to 1,000"),
        ("live?limit=", None, 400, "not a valid limit"),
        ("sites/nowhere/records", None, 404, "no such site"),
        ("sites/off/crawl", b"", 409, "switched off"),
        ("sites/invalid/crawl", b"", 409, "invalid.xml"),
        ("sites/press/crawl", None, 405, "kind of request"),
        ("nothing", None, 404, "nothing at this address"),
    ],
)
def test_failures_are_problems(server, path, data, status, words):
    given, detail = problem(server.open(f"/api/v1/{path}", data))
    assert (given, words in detail) == (status, True)


@pytest.mark.parametrize("junk", [b"\xff\xed\xa0\x80", b"%ed%a0%80%00", b"%", b"9" * 5000])
def test_bytes_that_no_browser_sends_are_no_fault(server, junk):
    paths = [b"/api/v1/books?%s=" % name for name in (b"q", b"q=site:", b"site", b"sort", b"limit")]
    paths += [b"/api/v1/sites/", b"/api/v1/sites/press/records?q=", b"/export?q=", b"/export?format=", b"/nothing?q="]
    for path in paths:
        with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
            connection.sendall(b"GET %s%s HTTP/1.1\r\nHost: localhost\r\n\r\n" % (path, junk))
            assert connection.recv(12)[9:] in (b"200", b"400", b"404"), path


async def test_an_exposed_server_wants_the_bearer_token_for_changes(product, monkeypatch):
    monkeypatch.setenv("FRONTLIST_ADMIN_PASSWORD", PASSWORD)
    with Catalogue(product.home) as catalogue:
        async with TestClient(TestServer(create_app(catalogue, Trust(public_url=URL("http://localhost"))))) as client:
            assert (await client.get("/api/v1/sites")).status == 200
            for headers in ({}, {"Authorization": "Bearer wrong"}):
                response = await client.post("/api/v1/sites/gone/crawl", headers=headers)
                assert (response.status, response.content_type) == (401, "application/problem+json")
                assert response.headers["WWW-Authenticate"].startswith("Bearer")
            response = await client.post("/api/v1/sites/gone/crawl", headers={"Authorization": f"Bearer {PASSWORD}"})
            assert response.status == 202


def test_every_route_is_described(server, product):
    with Catalogue(product.home) as catalogue:
        routes = {(route.resource.canonical, route.method) for route in create_app(catalogue, Trust()).router.routes()}
    described = {
        (path, verb.upper()) for path, verbs in server.json("/openapi.json")["paths"].items() for verb in verbs
    }
    assert described == {
        (path, verb) for path, verb in routes if path.startswith(("/api/", "/healthz")) and verb != "HEAD"
    }


def test_schemathesis_finds_no_fault(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(REAL_IDS_AT_TIMES)
    options = ["--checks=all", "--seed=1", "--max-examples=15", "--phases=coverage,fuzzing"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    assert " passed" in result.stdout
