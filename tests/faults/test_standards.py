"""Corners of robots.txt, HTTP caching, Atom, ONIX and MARC."""

from io import BytesIO

import pytest
from aiohttp import web
from pymarc import Field, Indicators, Record, Subfield

from mediator.selection.holdings_file import read_holdings
from tests.support.fake_site import redirect
from wrappers.cache_folder import CacheFolder
from wrappers.errors import FetchError
from wrappers.extract.described.feeds import read_feed
from wrappers.extract.described.onix import read_onix
from wrappers.extract.page import Page
from wrappers.fetch.cache import ReplyCache
from wrappers.fetch.client import Client, Manners
from wrappers.fetch.messages import Request

FILLER = "#" * (500 * 1024 - len("User-agent: *\nDisallow: /\n\nAllow: /"))


async def fetch(site, path="/", cache=None):
    async with Client(cache).session([site.url], Manners(0, 1, retries=0)) as session:
        return await session.fetch(Request(site.url + path))


@pytest.mark.parametrize(
    "rules",
    [
        "User-agent: FRONTLIST\rDisallow: /x\r\rUser-agent: *\rAllow: /\r\rUser-agent: frontlist\rDisallow: /书",
        "User-agent: *\nDisallow: /open\nAllow: /open\nDisallow: /%e4%b9%a6",
        "User-agent: front\nDisallow: /\n\nUser-agent: *\nDisallow: /*?a=1$",
        f"User-agent: *\nDisallow: /\n{FILLER}\nAllow: /open\n",
    ],
    ids=["groups are joined", "a tie allows", "only our whole name", "the size limit falls within a rule"],
)
async def test_robots_rules_behind_five_redirects(site, rules):
    for hop, path in enumerate(["/robots.txt", "/1", "/2", "/3", "/4"], 1):
        site[path] = redirect(f"/{hop}")
    site["/5"], site["/open"] = rules, "ok"
    assert (await fetch(site, "/open")).body == b"ok"
    with pytest.raises(FetchError, match="forbids"):
        await fetch(site, "/书?a=1")


@pytest.mark.parametrize(
    ("status", "headers", "asked"),
    [
        (304, [], '"1"'),
        (304, [("ETag", 'W/"1"')], 'W/"1"'),
        (200, [], None),
        (200, [("ETag", '"2"'), ("Cache-Control", "No-Store"), ("Cache-Control", "private")], None),
    ],
)
async def test_the_cache_follows_the_latest_reply(site, tmp_path, status, headers, asked):
    first, last = (web.Response(text="ok", headers={"ETag": '"1"'}) for _ in range(2))
    replies = [first, web.Response(status=status, headers=headers, body=b"ok" if status == 200 else None), last]
    site["/"] = lambda _: replies.pop(0)
    assert [(await fetch(site, cache=ReplyCache(tmp_path))).body for _ in range(3)] == [b"ok"] * 3
    assert site.visits[-1].headers.get("If-None-Match") == asked


@pytest.mark.parametrize("size", [0, 30_000])
def test_a_cache_never_outgrows_its_limit(tmp_path, size):
    folder = CacheFolder(tmp_path, 200_000)
    for number in range(100):
        folder.put(str(number), bytes(size))
        assert 0 < len(list(tmp_path.iterdir())) * max(size, 4096) <= 200_000


def test_atom_text_is_no_markup_and_a_link_has_its_own_base():
    entry = (
        '<title type="text">The &lt;p&gt; Element</title><content type="application/pdf">JVBERi0=</content>'
        "<summary>Tags.</summary>"
        '<link rel="http://www.iana.org/assignments/relation/alternate" xml:base="/b/" href="1"/>'
    )
    page = Page("http://press.example/feed", f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{entry}</entry></feed>')
    assert read_feed(page).records == [
        {"title": ["The <p> Element"], "description": ["Tags."], "link": ["http://press.example/b/1"]}
    ]


@pytest.mark.parametrize(
    ("inner", "field", "expected"),
    [
        ("<contributor><b035>A01</b035><b037>-, -</b037></contributor>", "contributors", None),
        (
            "<contributor><b035>B16</b035><b036>Bo</b036></contributor>",
            "contributors",
            [{"name": ["Bo"], "role": ["editor"]}],
        ),
        ('<publishingdate><x448>01</x448><b306 dateformat="20">14470101</b306></publishingdate>', "published", None),
        ("<b394>16</b394>", "availability", ["Temporarily unavailable"]),
        ("<supplydetail><price><x462>34</x462><j151>9</j151></price></supplydetail>", "price", [{"amount": ["9"]}]),
        ("<b029>&ed;</b029>", "subtitle", ["Second edition"]),
    ],
)
def test_onix(inner, field, expected):
    message = f'<!DOCTYPE m [<!ENTITY ed "Second edition">]><ONIXmessage><product>{inner}</product></ONIXmessage>'
    ((_, record),) = read_onix(BytesIO(message.encode()))
    assert record.get(field) == expected


@pytest.mark.parametrize(
    ("fields", "author"),
    [
        ({"200": {"a": "Tides"}, "701": {"a": "Reed", "b": "Ann"}}, "Reed, Ann"),
        ({"200": {"a": "潮汐"}, "700": {"a": "林", "b": "小满"}}, "林小满"),
        ({"200": {"a": "潮汐"}, "710": {"a": "海洋学会"}}, "海洋学会"),
        ({"245": {"a": "Tides /", "c": "Ann Reed.", "f": "1990-1995"}}, "Ann Reed"),
    ],
)
def test_a_marc_records_author(tmp_path, fields, author):
    record = Record(force_utf8=True)
    for tag, parts in fields.items():
        record.add_field(Field(tag, Indicators(" ", " "), [Subfield(*part) for part in parts.items()]))
    (tmp_path / "held.mrc").write_bytes(record.as_marc())
    assert next(read_holdings(tmp_path / "held.mrc")).author == author
