"""The client against a server that misbehaves. Only lower bounds are put on time, which a slow machine cannot break."""

import asyncio
import gzip
from dataclasses import replace
from itertools import pairwise

import pytest
from aiohttp import web

from tests.support.fake_site import hang, redirect
from wrappers.errors import FetchError
from wrappers.fetch.addresses import AddressRule
from wrappers.fetch.cache import ReplyCache
from wrappers.fetch.client import Client, Manners
from wrappers.fetch.messages import Request
from wrappers.fetch.settings import Settings
from wrappers.limits import LIMITS

BRISK = Manners(delay=0, concurrency=4)
ONCE = replace(BRISK, retries=0)


async def fetch(site, *paths, manners=BRISK, client=None, headers=()):
    async with (client or Client()).session([site.url], manners) as session:
        replies = await asyncio.gather(*(session.fetch(Request(site.url + path, headers)) for path in paths))
    return [reply.body for reply in replies]


def gaps(visits):
    return [later.time - earlier.time for earlier, later in pairwise(visits)]


def in_turn(*pages):
    remaining = list(pages)
    return lambda request: remaining.pop(0)


async def test_requests_to_a_host_are_paced(site):
    site["/"] = "ok"
    await fetch(site, "/", "/", "/", manners=Manners(delay=0.2, concurrency=2))
    assert min(gaps(site.visits[1:])) >= 0.19


async def test_no_more_requests_run_at_once_than_allowed(site):
    running, seen = [], []

    async def slow(request):
        running.append(request)
        seen.append(len(running))
        await asyncio.sleep(0.05)
        running.pop()
        return "ok"

    site["/"] = slow
    await fetch(site, *["/"] * 8, manners=Manners(delay=0, concurrency=2))
    assert max(seen) == 2


async def test_crawl_delay_is_obeyed(site):
    site["/robots.txt"], site["/"] = "User-agent: *\nCrawl-delay: 0.3", "ok"
    await fetch(site, "/", "/")
    assert len(site.visits) == 3
    assert min(gaps(site.visits)) >= 0.29


async def test_robots_rules_for_us_win_and_hold_across_a_redirect(site):
    site["/robots.txt"] = "\ufeffUser-agent: *\nDisallow: /\n\nUser-agent: frontlist\nDisallow: /a\nAllow: /a/open$"
    site["/a/open"], site["/b"] = "ok", redirect("/a/closed")
    assert await fetch(site, "/a/open") == [b"ok"]
    with pytest.raises(FetchError, match=r"robots\.txt forbids"):
        await fetch(site, "/b")
    assert "/a/closed" not in site.paths


async def test_an_unreachable_robots_file_forbids_everything_and_a_missing_one_nothing(site):
    site["/robots.txt"], site["/"] = 503, "ok"
    with pytest.raises(FetchError, match=r"503 for robots\.txt"):
        await fetch(site, "/", manners=ONCE)
    assert not site.paths
    site["/robots.txt"] = 403
    assert await fetch(site, "/") == [b"ok"]


async def test_retry_after_is_obeyed(site):
    site["/"] = in_turn(web.Response(status=429, headers={"Retry-After": "2"}), "ok")
    assert await fetch(site, "/") == [b"ok"]
    assert gaps(site.visits)[-1] >= 2


async def test_a_wait_of_hours_ends_the_run_and_is_not_slept_through(site):
    site["/"] = lambda _: web.Response(status=503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"})
    with pytest.raises(FetchError, match="asks us to wait"):
        await fetch(site, "/")
    assert len(site.paths) == 1


async def test_passing_failures_are_retried_ever_more_slowly_and_others_not(site):
    site["/"] = in_turn(500, 503, "ok")
    assert await fetch(site, "/") == [b"ok"]
    assert gaps(site.visits)[-1] >= 1
    with pytest.raises(FetchError, match="404"):
        await fetch(site, "/gone")
    assert site.paths.count("/gone") == 1


async def test_a_cut_off_reply_is_not_taken_for_the_page(site):
    async def cut(request):
        response = web.StreamResponse(headers={"Content-Length": "100"})
        await response.prepare(request)
        await response.write(b"half")
        request.transport.close()
        return response

    site["/"] = cut
    with pytest.raises(FetchError, match="cut off"):
        await fetch(site, "/", manners=ONCE)


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (hang, "in time"),
        (redirect("/"), "too many redirects"),
        (redirect("file:///etc/passwd"), "not an http"),
        (b"x" * 200_000, "larger than"),
        (lambda _: web.Response(body=gzip.compress(b"x" * 5_000_000), headers={"Content-Encoding": "gzip"}), "larger"),
    ],
    ids=["hangs", "loops", "leaves the web", "too large", "too large unpacked"],
)
async def test_limits(site, page, words):
    site["/"] = page
    with pytest.raises(FetchError, match=words):
        await fetch(site, "/", client=Client(limits=replace(LIMITS, request_seconds=1, reply_bytes=100_000)))


async def test_an_unchanged_page_is_not_sent_again(site, tmp_path):
    site["/"] = lambda request: (
        304 if request.headers.get("If-None-Match") else web.Response(text="ok", headers={"ETag": '"1"'})
    )
    for _ in range(2):
        assert await fetch(site, "/", client=Client(ReplyCache(tmp_path))) == [b"ok"]
    assert site.visits[-1].headers["If-None-Match"] == '"1"'


async def test_the_user_agent_names_us_and_the_operator(site, monkeypatch):
    monkeypatch.setenv("FRONTLIST_CONTACT", "books@library.example")
    site["/"] = "ok"
    await fetch(site, "/")
    assert site.visits[-1].headers["User-Agent"].startswith("Frontlist/")
    assert "books@library.example" in site.visits[-1].headers["User-Agent"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
async def test_a_redirect_cannot_reach_a_local_server_that_the_config_does_not_name(site, new_site, host):
    other = new_site()
    site["/"] = redirect(other.url.replace("127.0.0.1", host))
    with pytest.raises(FetchError, match="not a public address"):
        await fetch(site, "/")
    assert not other.visits


async def test_an_allowed_network_is_reached_but_gets_no_headers_meant_for_another_site(site, new_site, monkeypatch):
    monkeypatch.setenv("FRONTLIST_ALLOW_NETWORKS", "127.0.0.0/8")
    other = new_site()
    site["/"], other["/"] = redirect(other.url), "ok"
    assert await fetch(site, "/", headers=(("X-Key", "hush"),)) == [b"ok"]
    assert "X-Key" not in other.visits[-1].headers


@pytest.mark.parametrize("address", ["10.1.2.3", "100.64.0.1", "::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "224.0.0.1"])
def test_addresses_that_are_not_public(address):
    with pytest.raises(FetchError, match="not a public address"):
        AddressRule(["http://press.example/"], Settings()).check(address, 80)


async def test_a_proxy_is_used_and_the_address_rule_still_holds(site, new_site, monkeypatch):
    proxy, other = new_site(), new_site()
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.url)
    proxy["/"], proxy["/away"] = "by proxy", redirect(other.url)
    assert await fetch(site, "/") == [b"by proxy"]
    with pytest.raises(FetchError, match="not a public address"):
        await fetch(site, "/away")
    assert not site.visits
    assert not any(other.url in path for path in proxy.paths)
