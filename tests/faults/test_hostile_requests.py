"""Whatever is sent to any route gets an answer or a 4xx, and no secret comes back."""

import asyncio
import logging
import random
import re
from contextlib import asynccontextmanager
from urllib.parse import quote

import pytest
from aiohttp import DummyCookieJar, FormData
from aiohttp.test_utils import TestClient, TestServer
from yarl import URL

from mediator.catalogue import Catalogue
from mediator.export.formats import FORMATS
from tests.support.fake_site import redirect
from tests.support.shelves import RULES, book, shelf
from web.app import create_app
from web.trust import Trust

# Not `url` or `address`: the server would dial them.
NAMES = [
    *("q", "page", "limit", "offset", "sort", "shelf", "hide", "mark", "unread", "format", "site", "year", "language"),
    *("publisher", "subject", "live", "next", "back", "from", "book", "other", "listing", "work", "name", "digest"),
    *("bookmark", "copies", "note", "password", "encoding", "field", "element", "row", "text", "marked"),
]
VALUES = [
    *(quote(text) for text in ("", " ", "0", "1", "2", "-1", "9" * 11, "9" * 30, "1e9", "²", "٣", "\0", "\r\nX: y")),
    *(quote(text) for text in ('"(', "price:1e999..", "date:0000", "a" * 1001, "书" * 300, "/\\x", "/%", "/?[", "//[")),
    *("press", "shortlisted", "csv", "marc", "daily", "title", "newest", "%ff", "%ed%a0%80", "%"),
]
FORM = "application/x-www-form-urlencoded"
PART = b'--b\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n\xff1\r\n--b--\r\n'
ODD_BODIES = [
    (FORM, b"name=\xff\xfe&password=\xff"),
    (f"{FORM}; charset=nonsense", b"name=1"),
    (f"{FORM}; charset=unicode_escape", rb"name=\ud800&note=\ud800&password=\ud800&site=\ud800&field=\ud800"),
    ("multipart/form-data", b"junk"),
    ("multipart/form-data; boundary=b", b"--b\r\njunk"),
    ("multipart/form-data; boundary=b", b"--b\r\n\r\nnameless\r\n--b--\r\n"),
    ("multipart/form-data; boundary=b", PART % (b"name", b'; filename="\xff.csv"')),
    ("multipart/form-data; boundary=b", PART.replace(b"\xff1", b"0806513284") % (b"file", b'; filename="\xff"')),
    ("multipart/form-data; boundary=b", PART % (b"encoding", b"\r\nContent-Type: text/plain; charset=nonsense")),
    ("multipart/form-data; boundary=b", PART % (b"name", b"\r\nContent-Transfer-Encoding: nonsense")),
    ("multipart/form-data; boundary=b", PART % (b"name", b"\r\nContent-Type: multipart/mixed; boundary=c")),
]
ODD_HEADERS = ("Accept-Language", "Cookie", "If-None-Match", "Range", "Authorization", "X-Forwarded-For", "Referer")
SECRET, PASSWORD = "k3y/with+signs", "correct horse"


@asynccontextmanager
async def client_of(frontlist, trust):
    with Catalogue(frontlist.home) as catalogue:
        async with TestClient(TestServer(create_app(catalogue, trust)), cookie_jar=DummyCookieJar()) as client:
            yield client


@pytest.fixture
async def client(frontlist, site):
    site["/"] = shelf(*map(book, range(6)))
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    async with client_of(frontlist, Trust(own_sites=(site.url,))) as client:
        await client.post("/following?q=salt")
        await client.post("/marks", data={"book": "1", "mark": "shortlisted"})
        yield client


def routes(app, *fitting):
    """Every route, with each address of it that these words, and its own, can make."""
    for route in app.router.routes():
        paths, pattern = [route.resource.canonical], route.resource.get_info().get("pattern")
        for name, allowed in re.findall(r"\(\?P<(\w+)>(.*?)\)(?=\\?[/.]|$)", pattern.pattern if pattern else ""):
            words = allowed.split("|") if "|" in allowed else [word for word in fitting if re.fullmatch(allowed, word)]
            paths = [
                path.replace(f"{{{name}}}", word) for path in paths for word in words[: 20 if "|" in allowed else 1]
            ]
        if route.method != "HEAD":
            yield from ((route.method, path) for path in paths)


async def every_route(client):
    """Those that remove or close something come last, so that the others find it."""
    draft = (await client.get("/sites/press/edit", allow_redirects=False)).headers["Location"].rpartition("/")[2]
    found = [
        (method, path.replace("/studio/1", f"/studio/{draft}")) for method, path in routes(client.app, "press", "1")
    ]
    return sorted(found, key=lambda route: route[1].endswith(("remove", "save", "disable")))


async def status_of(client, method, path, **options):
    url = URL(f"{client.make_url('')}{path}", encoded=True)
    async with client.session.request(method, url, allow_redirects=False, **options) as response:
        await response.read()
        return response.status


async def test_no_parameter_or_header_is_a_server_error(client):
    chance, faults, answered = random.Random(1), [], set()

    def pairs(most):
        return "&".join(f"{name}={chance.choice(VALUES)}" for name in chance.sample(NAMES, chance.randint(0, most)))

    for method, path in await every_route(client):
        for _ in range(10):
            query, body = pairs(3 if method == "GET" else 1), pairs(len(NAMES)) if method == "POST" else None
            headers = {"Content-Type": FORM, chance.choice(ODD_HEADERS): chance.choice(["书;q=x,,=", '"', "bytes=9-1"])}
            answered.add(status := await status_of(client, method, f"{path}?{query}", data=body, headers=headers))
            if status >= 500:
                faults.append((path, query[:200], body and body[:200]))
    assert not faults
    assert {200, 303, 400, 404} <= answered


async def test_no_odd_part_of_a_path_is_a_server_error(client):
    for word in ("9" * 18, "0", "%ff", "%00", "..%2f..", "%ed%a0%80"):
        for method, path in [*routes(client.app, word), ("GET", f"/static/{word}")]:
            if word in path:
                assert await status_of(client, method, path) < 500, path


async def test_no_body_is_a_server_error(client):
    faults = [
        (path, kind, body)
        for method, path in await every_route(client)
        for kind, body in ODD_BODIES
        if method == "POST" and await status_of(client, method, path, data=body, headers={"Content-Type": kind}) >= 500
    ]
    assert not faults
    assert await status_of(client, "POST", "/marks", data={"mark": "x" * 2_000_000}) == 413
    packed = {"Content-Type": FORM, "Content-Encoding": "gzip"}
    assert await status_of(client, "POST", "/login", data=b"not packed at all", headers=packed) == 400


@pytest.mark.parametrize(
    "start", [b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"<collection>", b"[{", b"\xff\xfe", b"0" * 36]
)
async def test_no_upload_is_a_server_error(frontlist, start):
    async with client_of(frontlist, Trust()) as client:
        form = FormData()
        form.add_field("file", start + random.Random(1).randbytes(600), filename="../held.bin")
        assert await status_of(client, "POST", "/holdings", data=form) == 400


async def test_asking_for_a_cover_over_and_over_asks_its_publisher_once(frontlist, site):
    async def slow(request):
        await asyncio.sleep(1)
        return b"GIF89a" + bytes(20)

    site["/"], site["/c"] = shelf({"title": "Tides", "cover": "/c"}), slow
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    async with client_of(frontlist, Trust(public_url=URL("https://books.example.org"))) as client:
        replies = await asyncio.gather(*(client.get("/books/1/cover") for _ in range(8)))
    assert {reply.content_type for reply in replies} == {"image/gif"}
    assert site.paths.count("/c") == 1


async def test_secrets_and_paths_reach_no_log_page_or_export(frontlist, site, monkeypatch, caplog):
    monkeypatch.setenv("PRESS_KEY", SECRET)
    monkeypatch.setenv("FRONTLIST_ADMIN_PASSWORD", PASSWORD)
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.ERROR, "aiohttp.access")  # the publisher's own log
    key = f"?key={quote(SECRET, '')}"
    site["/"] = shelf(
        {"title": "Tides", "link": f"/b{key}", "price": SECRET}, after=f'<a id="on" href="/2{key}">on</a>'
    )
    site["/2"] = lambda request: shelf("Moths") if request.query["key"] == SECRET else 403
    site["/moved"], site["/blank"] = redirect(f"gopher:{key}"), f"<p>Unknown key {SECRET}"
    for name in ("", "moved", "blank", "gone"):
        frontlist.add_site(
            name or "press", f"{site.url}/{name}?key={{env:PRESS_KEY}}", rules=f'{RULES}<next css="#on"/>'
        )
    (frontlist.configs / "invalid.xml").write_text("<config>")
    shown = [frontlist("crawl", status=1).output, *(frontlist("export", "--format", name).output for name in FORMATS)]
    assert frontlist.titles() == ["Moths", "Tides"]
    async with client_of(frontlist, Trust(public_url=URL("https://books.example.org"))) as client:
        names = ("press", "moved", "blank", "gone", "invalid")
        paths = {path for name in names for method, path in routes(client.app, name, "1") if method == "GET"}
        for path in sorted(paths):
            for_visitor = (await (await client.get(f"{path}?q=tides")).read()).decode(errors="replace")
            assert str(frontlist.home) not in for_visitor, path
            for_admin = await client.get(f"{path}?q=tides", headers={"Authorization": f"Bearer {PASSWORD}"})
            shown += [for_visitor, (await for_admin.read()).decode(errors="replace")]
    assert any("invalid.xml, line 1" in text for text in shown[1:])
    assert not [text for text in (*shown, caplog.text) if "k3y" in text or PASSWORD in text]
