import gzip
import json
from dataclasses import replace

import pytest
from aiohttp import web

from tests.support.fake_site import redirect
from tests.support.shelves import config_text, shelf
from wrappers.errors import ConfigError, FetchError
from wrappers.fetch.client import Client
from wrappers.limits import LIMITS

NEXT = '<next css="a.next"/>'
ITEMS = '<record json="items"><field name="title" json="@"/></record>'


def titles(listings):
    return "".join(listing.title for listing in listings)


def linked(title, target):
    return shelf(title, after=f'<a class="next" href="{target}">next</a>')


@pytest.mark.parametrize("ending", [404, shelf(), shelf("B")])
async def test_numbered_pages_end_by_themselves(crawl, site, ending):
    site["/?p=1"], site["/?p=2"], site["/"] = shelf("A"), shelf("B"), ending
    assert titles(await crawl(config_text(f"{site.url}/?p="))) == "AB"
    assert len(site.paths) == 3


async def test_numbers_may_start_at_zero_and_stop_at_the_end_page(crawl, site):
    site["/"] = lambda request: shelf(request.query["p"])
    assert (
        titles(await crawl(config_text(site.url + "/?p={page}", "<beginPage>0</beginPage><endPage>2</endPage>")))
        == "012"
    )


@pytest.mark.parametrize("back", ["/1", "/2", "#", "javascript:void(0)"])
async def test_next_links_that_lead_back_end_the_walk(crawl, site, back):
    site["/1"], site["/2"] = linked("A", "2"), linked("B", back)
    assert titles(await crawl(config_text(f"{site.url}/1", NEXT))) == "AB"
    assert site.paths == ["/1", "/2"]


async def test_links_are_relative_to_where_a_redirect_led(crawl, site):
    site["/"], site["/new/"], site["/new/2"] = redirect("/new/"), linked("A", "2"), shelf("B")
    assert titles(await crawl(config_text(site.url, NEXT))) == "AB"


async def test_a_book_pushed_onto_the_next_page_is_given_once(crawl, site):
    site["/1"], site["/2"] = shelf("A", "B"), shelf("B", "C")
    assert titles(await crawl(config_text(site.url + "/{page}"))) == "ABC"


async def test_an_endless_list_stops_at_the_limit(crawl, site):
    site["/"] = lambda request: shelf(request.query["p"])
    assert titles(await crawl(config_text(f"{site.url}/?p="), Client(limits=replace(LIMITS, list_pages=4)))) == "1234"


async def test_offsets_and_a_has_next_flag(crawl, site):
    site["/"] = lambda request: {"items": [request.query["from"]], "next": request.query["from"] != "20"}
    text = config_text(site.url + "/?from={offset}", '<pageSize>10</pageSize><more json="next"/>', rules=ITEMS)
    assert titles(await crawl(text)) == "01020"
    assert len(site.paths) == 3


async def test_a_cursor_reaches_the_server_exactly(crawl, site):
    pages = {("*", "5"): {"items": ["A"], "c": "a+b/c="}, ("a+b/c=", "5"): {"items": ["B"], "c": None}}
    site["/"] = lambda request: pages[request.query["c"], request.query["n"]]
    assert (
        titles(await crawl(config_text(site.url + "/?c={cursor}&n=5", '<cursor json="c" first="*"/>', rules=ITEMS)))
        == "AB"
    )


async def test_the_page_number_may_be_in_a_json_body(crawl, site):
    site["/"] = lambda request: {"items": ["A", "B"][json.loads(site.visits[-1].body)["page"] - 1 :][:1]}
    body = '<json>{"query": "{\n books {title} }", "page": {page}}</json>'
    assert titles(await crawl(config_text(site.url, body, rules=ITEMS))) == "AB"
    assert json.loads(site.visits[-1].body) == {"query": "{\n books {title} }", "page": 3}
    assert site.visits[-1].headers["Content-Type"] == "application/json"


async def test_a_form_carries_the_token_and_cookie_of_a_first_page_in_the_sites_encoding(crawl, site):
    site["/start"] = lambda _: web.Response(text='<input name=t value="k+1">', headers={"Set-Cookie": "visit=7"})
    site["/list"] = shelf("A")
    request = (
        f'<token url="{site.url}/start" css="input::attr(value)"/><header name="X-Token">{{token}}</header>'
        '<param name="kind">新书</param><param name="t">{token}</param>'
    )
    assert titles(await crawl(config_text(f"{site.url}/list?q=书", request, 'encoding="gbk"'))) == "A"
    visit = site.visits[-1]
    assert (visit.path, visit.body) == ("/list?q=%CA%E9", b"kind=%D0%C2%CA%E9&t=k%2B1")
    assert (visit.headers["X-Token"], visit.headers["Cookie"]) == ("k+1", "visit=7")


async def test_every_start_address_is_walked_though_one_fails(frontlist, site):
    site["/a"], site["/c"] = shelf("A"), shelf("C")
    path = frontlist.add_site("press", f"{site.url}/a", f"<url>{site.url}/b</url><url>{site.url}/c</url>")
    assert [listing["title"] for listing in frontlist.lines("extract", path, status=1)] == ["A", "C"]


async def test_a_secret_is_sent_but_never_shown(crawl, site, monkeypatch):
    text = config_text(site.url + "/?key={env:PRESS_KEY}")
    with pytest.raises(ConfigError, match="PRESS_KEY is not set"):
        await crawl(text)
    monkeypatch.setenv("PRESS_KEY", "hush/hush")
    with pytest.raises(FetchError) as raised:
        await crawl(text)
    assert site.paths == ["/?key=hush%2Fhush"]
    assert "hush" not in str(raised.value)
    site["/"] = shelf({"title": "A", "link": "#a"})
    assert "hush" not in (await crawl(text))[0].link


async def test_a_later_page_settles_the_order_of_day_and_month(crawl, site):
    site["/1"] = shelf({"title": "A", "published": "01/02/2025"})
    site["/2"] = shelf({"title": "B", "published": "25/02/2025"})
    assert [each.published for each in await crawl(config_text(site.url + "/{page}"))] == ["2025-02-01", "2025-02-25"]


async def test_a_sitemap_index_leads_to_each_books_page(crawl, site):
    def sitemap(root, entry, *paths):
        entries = "".join(f"<{entry}><loc>{site.url}{path}</loc></{entry}>" for path in paths)
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'

    site["/map"] = sitemap("sitemapindex", "sitemap", "/map", "/pages", "/books.gz")
    site["/pages"] = sitemap("urlset", "url", "/about")
    site["/books.gz"] = gzip.compress(sitemap("urlset", "url", "/b/1", "/b/2", "/b/1").encode())
    site["/b/1"], site["/b/2"] = "<h1>A</h1>", "<h1>B</h1>"
    rules = '<sitemap regex="/b/"/><detail><field name="title" css="h1"/></detail>'
    assert titles(await crawl(config_text(f"{site.url}/map", rules=rules))) == "AB"
    assert sorted(site.paths) == ["/b/1", "/b/2", "/books.gz", "/map", "/pages"]
