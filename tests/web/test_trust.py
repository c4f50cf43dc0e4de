import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from aiohttp import DummyCookieJar
from aiohttp.test_utils import TestClient, TestServer
from click.testing import CliRunner
from yarl import URL

from frontlist.cli import cli
from mediator.catalogue import Catalogue
from web import admin
from web.app import create_app
from web.rate_limit import RateLimit
from web.trust import PASS_COOKIE, Trust

PASSWORD = "ｓtack of 书 books"
PUBLIC = URL("https://books.example.org")


@pytest.fixture
def password(monkeypatch):
    monkeypatch.setenv("FRONTLIST_ADMIN_PASSWORD", PASSWORD)


@asynccontextmanager
async def client_of(frontlist, trust):
    with Catalogue(frontlist.home) as catalogue:
        async with TestClient(TestServer(create_app(catalogue, trust)), cookie_jar=DummyCookieJar()) as client:
            yield client


@pytest.fixture
async def exposed(frontlist):
    async with client_of(frontlist, Trust(public_url=PUBLIC)) as client:
        yield client


def set_password(frontlist, typed):
    return CliRunner().invoke(cli, ["--home", str(frontlist.home), "password"], input=typed)


async def log_in(client, password=PASSWORD, headers=None, **more):
    return await client.post("/login", data={"password": password, **more}, headers=headers, allow_redirects=False)


async def pass_from(client, password=PASSWORD):
    return {"Cookie": f"{PASS_COOKIE}={(await log_in(client, password)).cookies[PASS_COOKIE].value}"}


async def may_change(client, headers):
    """The form is empty, so whoever gets past the guard is told that."""
    return {400: True, 403: False}[(await client.post("/sites/enable", headers=headers)).status]


def changing_routes(app):
    """Each route that is not for reading, with an address that reaches it."""
    for route in app.router.routes():
        if route.method not in ("GET", "HEAD", "OPTIONS") and route.resource.canonical not in ("/login", "/logout"):
            path, pattern = route.resource.canonical, route.resource.get_info().get("pattern")
            for name, allowed in re.findall(r"\(\?P<(\w+)>(.*?)\)(?=\\?[/.]|$)", pattern.pattern if pattern else ""):
                fitting = (text for text in ("1", *re.findall(r"[\w-]+", allowed)) if re.fullmatch(allowed, text))
                path = path.replace(f"{{{name}}}", next(fitting))
            yield "POST" if route.method == "*" else route.method, path


async def test_every_change_needs_the_admin_once_exposed(password, exposed):
    routes, admitted = list(changing_routes(exposed.app)), await pass_from(exposed)
    assert {("POST", "/sites/enable"), ("POST", "/books/1/split")} <= set(routes)
    for method, path in routes:
        refused = await exposed.request(method, path, allow_redirects=False)
        assert refused.status == (401 if path.startswith("/api/") else 403), path
        assert ("WWW-Authenticate" in refused.headers) == path.startswith("/api/"), path
        forged = await exposed.request(method, path, headers=admitted | {"Sec-Fetch-Site": "cross-site"})
        assert forged.status == 403, path
        for headers in (admitted, {"Authorization": f"Bearer {PASSWORD}"}):
            allowed = await exposed.request(method, path, headers=headers, allow_redirects=False)
            assert allowed.status not in (401, 403, 405, 500), path
    assert (await exposed.get("/?q=owls")).status == 200


async def test_without_a_password_nothing_changes_and_the_page_says_how_to_set_one(exposed):
    for response in (await exposed.post("/sites/enable"), await exposed.get("/login"), await log_in(exposed, "")):
        assert "frontlist password" in await response.text()
        assert not response.cookies
    assert not await may_change(exposed, {"Authorization": "Bearer "})


async def test_a_stored_password_is_salted_holds_at_once_and_logs_everyone_out(exposed, frontlist):
    assert set_password(frontlist, "short\n").exit_code == 2
    stored = set()
    for _ in range(2):
        assert set_password(frontlist, f"{PASSWORD}\r\n").exit_code == 0
        stored.add((frontlist.home / "admin-password").read_text())
    assert len(stored) == 2
    assert "books" not in "".join(stored)
    admitted = await pass_from(exposed, "stack of 书 books")
    assert await may_change(exposed, admitted)
    set_password(frontlist, "another password\n")
    assert not await may_change(exposed, admitted)
    assert (await log_in(exposed)).status == 403


async def test_the_cookie_is_guarded_and_ends(password, exposed, monkeypatch):
    cookie = (await log_in(exposed)).cookies[PASS_COOKIE]
    assert (cookie["httponly"], cookie["secure"], cookie["samesite"]) == (True, True, "Lax")
    for altered in ("9" + cookie.value, cookie.value[:-1], "", "书"):
        assert not await may_change(exposed, {"Cookie": f"{PASS_COOKIE}={altered}"})
    admitted = await pass_from(exposed)
    assert 'href="/logout"' in await (await exposed.get("/", headers=admitted)).text()
    assert "logged in as the admin" in await (await exposed.get("/logout", headers=admitted)).text()
    await exposed.post("/logout", headers=admitted)
    assert not await may_change(exposed, admitted)
    monkeypatch.setattr(admin, "PASS_SECONDS", -1)
    assert not await may_change(exposed, await pass_from(exposed))


@pytest.mark.parametrize("asked", ["/sites?a=b", "//evil.example", "/\\evil.example", "/\t/evil.example", "https://x"])
async def test_logging_in_leads_only_to_our_own_pages(password, exposed, asked):
    assert (await log_in(exposed, next=asked)).headers["Location"] == (asked if "sites" in asked else "/")


async def test_guesses_are_limited_for_each_visitor(password, exposed):
    guesser = {"X-Forwarded-For": "2001:db8::1"}
    guesses = await asyncio.gather(*(log_in(exposed, "wrong", guesser) for _ in range(8)))
    assert sorted(guess.status for guess in guesses) == [403] * 5 + [429] * 3
    disguised = {"X-Forwarded-For": "203.0.113.9, 2001:db8::2", "Authorization": f"Bearer {PASSWORD}"}
    refused = await exposed.post("/sites/enable", headers=disguised)
    assert (refused.status, 0 < int(refused.headers["Retry-After"]) <= 60) == (429, True)
    assert {(await log_in(exposed)).status for _ in range(8)} == {303}


async def test_visitors_live_searches_are_limited(password, exposed):
    statuses = [(await exposed.get(path)).status for path in ["/live?q=owls", "/?q=owls&live=1"] * 6]
    assert statuses == [200] * 10 + [429] * 2
    assert (await exposed.get("/?q=owls")).status == 200
    assert (await exposed.get("/live?q=owls", headers=await pass_from(exposed))).status == 200


def test_a_limit_lifts_with_time_and_holds_for_all_together():
    now = 0
    limit = RateLimit(each=2, everyone=3, clock=lambda: now)
    assert [limit.take_turn(visitor) for visitor in "aaa"] == [0, 0, 60]
    now = 45
    assert [limit.take_turn(visitor) for visitor in "bc"] == [0, 15]
    now = 60
    assert [limit.take_turn(visitor) for visitor in "ac"] == [0, 0]


async def test_behind_a_proxy_only_the_public_name_and_origin_pass(password, exposed):
    admitted = await pass_from(exposed)
    assert (await exposed.get("/", headers={"Host": PUBLIC.host})).status == 200
    assert (await exposed.get("/", headers={"Host": "evil.example"})).status == 403
    assert await may_change(exposed, admitted | {"Origin": str(PUBLIC)})
    for origin in ("https://evil.example", "null"):
        assert not await may_change(exposed, admitted | {"Origin": origin})
        assert (await log_in(exposed, headers={"Origin": origin})).status == 403


async def test_on_loopback_no_password_is_asked_and_every_reply_has_the_policy(password, frontlist):
    async with client_of(frontlist, Trust()) as client:
        assert await may_change(client, {})
        for path in ("/", "/nowhere", "/static/base.css"):
            policy = (await client.get(path)).headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy
            assert "unsafe" not in policy
