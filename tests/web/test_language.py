import asyncio
import re

import pytest
from aiohttp import CookieJar, FormData
from aiohttp.test_utils import TestClient, TestServer
from lxml import html

from mediator.catalogue import Catalogue
from tests.support.redesign import hold_records
from tests.support.shelves import shelf
from web.app import create_app
from web.language import preferred
from web.trust import Trust

CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}
BOOK = {"title": "山海", "link": "/1", "author": "林一; 陈二", "published": "2024-03-05", "price": "US$1,200"}


@pytest.fixture
async def client(frontlist):
    with Catalogue(frontlist.home) as catalogue:
        server = TestServer(create_app(catalogue, Trust()))
        async with TestClient(server, headers=CHINESE, cookie_jar=CookieJar(unsafe=True)) as client:
            yield client


@pytest.fixture
def stocked(frontlist, site):
    site["/"] = shelf(BOOK | {"format": "Hardcover", "isbn": "0806513284"})
    for name in ("甲", "乙"):
        frontlist.add_site(name, site.url, attributes='language="zh"')
    frontlist("crawl")


async def page_of(request):
    return html.fromstring(await (await request).text())


def switch_of(page):
    return page.xpath("//a[@hreflang]/@href")[0]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        *((header, "zh-CN") for header in ("zh", "zh-TW", "ZH-hant-HK", "fr, zh;q=0.2", "en;q=0.5, zh ; q=0.8")),
        *((header, "zh-CN") for header in ("zh-HK,en", "en;q=x,zh", "*;q=0.1,zh;q=0.2")),
        *((header, "en") for header in ("", "fr", "en-GB,zh", "zh;q=0", "*,zh;q=0.5", "zh;q=nan", "zha", ";;,=")),
    ],
)
def test_the_browsers_heaviest_wish_wins(header, language):
    assert preferred(header) == language


async def test_visitors_at_the_same_time_each_get_their_own_language(client, stocked):
    languages = ["zh-CN", "en"] * 4
    pages = await asyncio.gather(
        *(page_of(client.get("/books/1", headers={"Accept-Language": it})) for it in languages)
    )
    expected = {
        "zh-CN": ["2024年3月5日", "US$1,200.00", "精装", "中文", "林一、陈二", "加入备选"],
        "en": ["5 March 2024", "$1,200.00", "Hardback", "Chinese", "林一, 陈二", "Shortlist"],
    }
    for language, page in zip(languages, pages, strict=True):
        assert page.get("lang") == language
        assert [text for text in expected[language] if text not in page.text_content()] == []


async def test_what_differs_by_language_says_so_and_the_api_stays_english(client, stocked):
    for path in ("/", "/nowhere", "/feed.atom", "/suggest?q=山", "/shortlist/export?format=csv", "/?q=山&live=1"):
        response = await client.get(path)
        assert response.headers["Vary"] == "Accept-Language, Cookie"
        assert "书" in str(await (response.json() if "suggest" in path else response.text()))
    assert "Vary" not in (await client.get("/static/base.css")).headers
    assert "is not a valid page" in (await (await client.get("/api/v1/books?page=0")).json())["detail"]


async def test_the_switch_keeps_the_page_and_outranks_the_browser(client, stocked):
    first = await client.get("/?q=c%2B%2B+%26+%E5%B1%B1&sort=title&format=hardback")
    second = await client.get(switch_of(html.fromstring(await first.text())))
    assert second.url == first.url
    assert (await page_of(client.get("/sites"))).get("lang") == "en"
    assert (await page_of(client.get(switch_of(html.fromstring(await second.text()))))).get("lang") == "zh-CN"


async def test_from_a_forms_answer_the_switch_leads_to_the_forms_page(client):
    refused = await page_of(client.post("/following/addresses", data={"address": "nonsense"}))
    response = await client.get(switch_of(refused))
    assert (response.status, response.url.path) == (200, "/following")


@pytest.mark.parametrize("back", ["//a.example", "https://a.example", "/\\a.example", "/\t/a.example", "/\r\nA: b", ""])
async def test_the_switch_leads_to_no_other_site(client, back):
    response = await client.get("/language/en", params={"back": back}, allow_redirects=False)
    assert (response.status, response.headers["Location"]) == (303, "/")


def english_in(page, data=""):
    """The words of a page that are not names, addresses, code or the books' own."""
    for element in page.xpath("//script | //code | //kbd | //pre | //a[@hreflang] | //td"):
        element.drop_tree()
    texts = " ".join(page.xpath("//text() | //@aria-label | //@placeholder | //*[not(@class='Z3988')]/@title"))
    words = set(re.findall(r"\b[A-Za-z][a-z]{2,}\b", re.sub(r"\S+://[!-~]+", "", texts), re.ASCII))
    return words - {"Frontlist", "Atom", "Excel", "Lines", "Apprise", "Webhook", "Shift", "Windows", *data.split()}


async def test_no_english_is_left_on_a_selectors_pages(client, stocked):
    await client.post("/marks", data={"book": "1", "mark": "shortlisted"})
    await client.post("/following?q=山海")
    paths = ["/", "/?q=山海", "/?q=无此书&live=1", "/books/1", "/books/9", "/?q=" + "书" * 1001, "/doubts"]
    for path in [*paths, "/following", "/shortlist", "/holdings", "/sites/甲", "/sites/new"]:
        page = await page_of(client.get(path))
        assert english_in(page) == set(), path
        assert page.xpath("//nav[@id='main-nav']/a[@href='/shortlist']"), path


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("0806513284\n12345678\n", "第 2 行“12345678”：ISBN 无效"),
        ("", "文件是空的"),
        ("12345678\n", "没有可用的记录（第 1 行："),
    ],
)
async def test_an_upload_is_explained_in_chinese(client, content, said):
    form = FormData(quote_fields=False)
    form.add_field("file", content.encode(), filename="馆藏.txt")
    page = await page_of(client.post("/holdings", data=form))
    assert said in page.text_content()
    assert english_in(page, "txt") == set()


async def test_a_changed_site_is_explained_in_chinese(client, frontlist, site):
    hold_records(frontlist, site)
    for path in ("/sites/press/held", "/sites/press"):
        page = await page_of(client.get(path))
        assert "“书名”中出现了原属“作者”的内容。" in page.text_content()
        assert not page.xpath("//main//*[@lang='en']")
    assert "已根据 12 种已收录图书重新学习" in page.text_content()
