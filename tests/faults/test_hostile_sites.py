"""Sites that mean harm, crawled beside one that does not."""

import asyncio
import gzip
import itertools
import json
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
from aiohttp import web
from lxml import html

from mediator.export.formats import FORMATS
from tests.support.fake_site import redirect
from tests.support.shelves import RULES, shelf
from wrappers.config.reader import parse_config
from wrappers.errors import ExtractError, FetchError
from wrappers.extract import effort
from wrappers.extract.page import Page
from wrappers.fetch.client import Client, Manners
from wrappers.fetch.messages import Request
from wrappers.limits import LIMITS, MEGABYTE
from wrappers.wrapper import Wrapper

JSON_RULES = (
    '<record json="[]"><field name="title" json="t"/><field name="price" json="p" minorUnits="2"/>'
    '<field name="link" json="l"/><field name="description" json="d"/>'
    '<group name="formats" json="f"><field name="format" json="@"/></group></record>'
)
ENDLESS_REGEX = r'<record css="li"><field name="title" css="a" regex="^(a|aa|a)+\1$"/></record>'
LAUGHS = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10)) + '<!ENTITY a0 "ha">'
ONIX = "<!DOCTYPE m [{}]><ONIXMessage><Product><DistinctiveTitle>{}</DistinctiveTitle></Product></ONIXMessage>"
RSS = "<!DOCTYPE m [{}]><rss><channel><item><title>{}</title></item></channel></rss>"
# The command's peak memory, in kB. A child's own account would start from that of the process that it was forked from.
MEASURED = (
    "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)"
)


async def streamed(request, pieces, pause=0):
    response = web.StreamResponse()
    await response.prepare(request)
    for piece in pieces:
        await response.write(piece)
        await asyncio.sleep(pause)
    return response


def refused_sites():
    """Each with its page, its rules and the words that refuse it."""
    bomb = gzip.compress(bytes(100 * MEGABYTE), 1)
    return {
        "endless": (lambda request: streamed(request, itertools.repeat(b"x" * 65_536)), RULES, "larger than"),
        "packed": (lambda _: web.Response(body=bomb, headers={"Content-Encoding": "gzip"}), RULES, "larger than"),
        "packed-sitemap": (bomb, "<sitemap/>", "larger than"),
        "loop": (redirect("/loop"), RULES, "too many redirects"),
        "laughs": (ONIX.format(LAUGHS, "&a10;"), "", "stands for too much"),
        "swelling": (ONIX.format(f'<!ENTITY a "{"x" * 250}">', "&a;" * 3_000_000), "", "stands for too much"),
        "wide": ("<p>" * 6_000_000, RULES, "200,000 elements"),
        "attributes": (f"<p {' '.join(f'a{n}' for n in range(200_000))}>", RULES, "1,000 attributes"),
        "deep": ("<div>" * 100_000, RULES, "finds nothing"),
        "deep-json": ("[" * 100_000, JSON_RULES, "nested too deeply"),
        "crowded": ([{"t": "A"}] * 50_001, '<record json="[]"><field name="title" json="t"/></record>', "records"),
        "regex": (shelf("a" * 60 + "!"), ENDLESS_REGEX, "regex ran for over"),
    }


def contained_sites(file):
    return {
        "feed-laughs": (RSS.format(LAUGHS, "Laughs &a10;"), ""),
        "feed-file": (RSS.format(f'<!ENTITY x SYSTEM "{file.as_uri()}">', "File &x;"), ""),
        "long": (shelf({"title": "Long " * 1_000_000, "description": " ".join(map(str, range(500_000)))}), RULES),
        "formats": ([{"t": "Formats", "d": "word " * 200_000, "f": list(range(5_000))}], JSON_RULES),
        "odd-values": (json.dumps([{"t": "Odd\ud800\0", "p": "9" * 2_000_000, "l": "http://[\ud800"}]), JSON_RULES),
        "good": (shelf("Tides"), RULES),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="memory is measured as Linux reports it")
def test_each_is_refused_or_contained_and_the_good_site_finishes(frontlist, site, tmp_path):
    (file := tmp_path / "private").write_text("hidden words")
    refused, contained = refused_sites(), contained_sites(file)
    for name, (page, rules, *_) in (refused | contained).items():
        site[f"/{name}"] = page
        frontlist.add_site(name, f"{site.url}/{name}", rules=rules)
    command = [sys.executable, "-c", MEASURED, *frontlist.command, "crawl"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False)
    errors = {line.split(": ")[1]: line for line in done.stderr.splitlines() if line.startswith("Error: ")}
    assert errors.keys() == refused.keys(), done.stderr
    assert not [name for name, (*_, words) in refused.items() if words not in errors[name]], errors
    assert "Traceback" not in done.stderr
    assert "far too long" in done.stderr
    assert int(done.stdout.split()[-1]) * 1000 < 700 * MEGABYTE
    export = frontlist("export", "--format", "jsonl").stdout
    assert {listing["source"] for book in frontlist.books() for listing in book["listings"]} == contained.keys()
    assert "hidden words" not in export
    assert len(export) < 3 * MEGABYTE


async def test_a_dripping_reply_is_given_up(site):
    site["/"] = partial(streamed, pieces=itertools.repeat(b"x"), pause=0.05)
    async with Client(limits=replace(LIMITS, request_seconds=0.5)).session([site.url], Manners(0, 1)) as session:
        with pytest.raises(FetchError, match="in time"):
            await session.fetch(Request(site.url))


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (RULES, '<ul><li class="book"><a href="/x">t</a>' * 2_000),
        (ENDLESS_REGEX, shelf(*["a" * 16 + "!"] * 5_000)),
        ("", RSS.format("", "&" * 5_000_000)),
        ("", "<div itemscope>" + '<span itemprop="name">x y z' * 2_000),
    ],
    ids=["records within records", "a slow regex on each record", "ampersands", "properties within properties"],
)
def test_many_steps_that_are_each_allowed_do_not_add_up_without_end(monkeypatch, rules, text):
    monkeypatch.setattr(effort, "LIMITS", replace(LIMITS, page_seconds=0.1))
    with pytest.raises(ExtractError, match="reading the page took over"):
        Wrapper(parse_config(f"<config>{rules}</config>".encode(), "press")).read([Page("", text)])


def test_nothing_leads_to_a_local_server_that_the_config_does_not_name(frontlist, site, new_site):
    other = new_site()
    site["/redirect"] = site["/hop"] = redirect(other.url)
    site["/next"] = shelf("Next", after=f'<a rel="next" href="{other.url}/2">more</a>')
    site["/detail"] = shelf({"title": "Detail", "link": other.url})
    site["/sitemap"] = f"<sitemapindex><sitemap><loc>{other.url}/map</loc></sitemap></sitemapindex>"
    site["/covers"] = shelf({"title": "Direct", "cover": other.url}, {"title": "Indirect", "cover": "/hop"})
    site["/entity"] = RSS.format(f'<!ENTITY % d SYSTEM "{other.url}">%d;<!ENTITY x SYSTEM "{other.url}">', "A &x;")
    ways = {"next": RULES + '<next css="[rel=next]"/>', "detail": RULES + "<detail/>", "sitemap": "<sitemap/>"}
    for name, rules in (ways | {"redirect": RULES, "covers": RULES, "entity": ""}).items():
        frontlist.add_site(name, f"{site.url}/{name}", rules=rules)
    (robots := new_site())["/robots.txt"] = redirect(other.url)
    frontlist.add_site("robots", robots.url)
    assert frontlist("crawl", status=1).stderr.count("not a public address") == 5
    with frontlist.serving() as server:
        for book in frontlist.books():
            server.text(f"/books/{book['id']}/cover")
    assert "/hop" in site.paths
    assert not other.visits


def test_script_and_control_characters_in_any_field_stay_text(frontlist, site):
    trap = "x\"'></script></title></textarea><img src=x onerror=trap()><script>trap()</script>\0\x1b]0;\x07\u202e{{7}}"
    names = "id title subtitle author editor translator publisher published isbn price list_price pages format edition"
    names = [*names.split(), "series", "subject", "language", "description", "availability", "odd"]
    links = ("javascript:trap()", " JaVa\tScRiPt:trap()", "data:text/html,trap()", f'{site.url}/" onclick="trap()')
    site["/"] = [dict.fromkeys(names, f"{n} {trap}") | {"link": link, "cover": link} for n, link in enumerate(links)]
    fields = "".join(f'<field name="{name}" json="{name}"/>' for name in (*names, "link", "cover"))
    frontlist.add_site("press", site.url, rules=f'<record json="[]">{fields}</record>')
    crawled = frontlist("crawl")
    printed = [crawled.stderr, frontlist("search", "trap").stdout, frontlist("sites", "show", "press").stdout]
    printed += [frontlist("export", "--format", name).stdout for name in FORMATS if name != "xlsx"]
    assert not any(set(text) & set("\0\x1b\x07\u202e") for text in printed)
    ids = [book["id"] for book in frontlist.books()]
    with frontlist.serving() as server:
        server.open("/marks", f"mark=shortlisted&book={ids[0]}".encode()).close()
        server.open("/following?q=trap", b"").close()
        paths = ["/", "/?q=trap", "/?q=trap&live=1", "/shortlist", "/following", "/sites", "/sites/press", "/doubts"]
        pages = {path: html.fromstring(server.text(path)) for path in (*paths, *(f"/books/{n}" for n in ids))}
    assert "<script>trap()" in pages[f"/books/{ids[0]}"].findtext(".//h1")
    for path, page in pages.items():
        assert not page.xpath("//@*[starts-with(name(), 'on')] | //script[not(@src or @type='application/ld+json')]")
        assert all(url.startswith(("/", "#", "?", "http")) for url in page.xpath("//@href | //@src")), path
