import json
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import pytest
from aiohttp.test_utils import TestClient, TestServer
from lxml import html

from mediator.catalogue import Catalogue
from mediator.store.versions import Proposal
from tests.support.fake_site import redirect
from tests.support.shelves import config_text, shelf
from web.app import create_app
from web.trust import Trust

NAMES = ["Owls at Dusk", "Moth Light", "The Salt Road", "Winter Bees", "A Dry Well", "Late Swifts"]
BOOKS = [
    {"title": title, "link": f"/b/{n}", "author": f"Ann Lee{'s' * n}", "price": f"£1{n}.99", "subject": f"Shelf {n}"}
    for n, title in enumerate(NAMES)
]
TITLES_ONLY = '<record css="li.book"><field name="title" css="a"/> <!-- mine --><field name="link" css="a"/></record>'


class Visitor:
    """Uses the studio as a browser with no script would, and keeps the page that it was last sent."""

    def __init__(self, client, catalogue):
        self.client, self.catalogue = client, catalogue

    async def go(self, path, status=200, **form):
        response = await self.client.request("POST" if form else "GET", path, data=form or None)
        self.text, self.url = await response.text(), response.url
        assert response.status == status, self.text.partition("<main")[2][:1500]
        self.page = html.fromstring(self.text)

    async def do(self, action, status=200, **form):
        await self.go(self.address(action), status, sent="1", **form)

    def address(self, action):
        return f"{self.page.xpath('//@data-home')[0]}/{action}{self.page.xpath('//@data-at')[0]}"

    async def frame(self):
        return html.fromstring(await (await self.client.get(self.address("frame"))).text())

    async def point(self, field, words, action="mark", status=200):
        (number,) = (await self.frame()).xpath("//*[text()=$words]/@data-n", words=words)
        await self.do(action, status, field=field, element=number)

    def column(self, name):
        return [cell.text_content().strip() for cell in self.page.cssselect(f"td.is-{name}")]


@asynccontextmanager
async def visiting(frontlist, *own_sites):
    with Catalogue(frontlist.home) as catalogue:
        async with TestClient(TestServer(create_app(catalogue, Trust(own_sites=own_sites)))) as client:
            yield Visitor(client, catalogue)


@pytest.fixture
async def visitor(frontlist, site):
    site["/"] = shelf(*BOOKS)
    async with visiting(frontlist, site.url) as visitor:
        yield visitor


async def test_a_list_its_next_page_and_its_books_pages_are_marked_and_crawled(visitor, frontlist, site):
    site["/"], site["/more"] = shelf(*BOOKS[:4], after='<a href="/more">Onward</a>'), shelf(*BOOKS[4:])
    for n, title in enumerate(NAMES):
        site[f"/b/{n}"] = f'<h1>{title}</h1><p>Order now</p><p class="run">Series {n}</p>'
    await visitor.go("/sites/new", url=site.url, blank="1")
    await visitor.do("save", 400)
    assert "No book has a title yet" in visitor.text
    await visitor.point("Title", NAMES[0])
    await visitor.point("/", "Onward", "paging")
    await visitor.do("next")
    assert visitor.column("title") == NAMES[4:]
    await visitor.do("next", 400)
    await visitor.do("reject", row="1")
    await visitor.do("book")
    await visitor.do("reader")
    assert "<detail/>" in visitor.page.get_element_by_id("xml").text
    await visitor.do("undo")
    await visitor.point("series", "Series 0")
    await visitor.do("next")
    assert visitor.column("series") == ["Series 1"]
    assert "$series" in visitor.page.get_element_by_id("xquery").text
    await visitor.do("save", name=" ../Ünion\0 & Co ")
    assert visitor.url.path == "/sites/union-co"
    assert visitor.catalogue.sites.all()["union-co"].name == "../Ünion & Co"
    path = frontlist.configs / "union-co.xml"
    path.write_bytes(path.read_bytes().replace(b"</config>", b'<fetch delay="0"/></config>'))
    frontlist("crawl")
    assert {book["title"]: book["series"] for book in frontlist.books()} == {NAMES[n]: f"Series {n}" for n in range(5)}


async def test_editing_keeps_the_rest_of_the_file_and_resumes_its_marks(visitor, frontlist, site):
    path = frontlist.add_site("press", site.url, '<schedule every="24h"/>', rules=TITLES_ONLY)
    await visitor.go("/sites/press/edit")
    await visitor.point("price", "£10.99")
    await visitor.point("subject", "Shelf 1")
    await visitor.do("undo")
    assert (visitor.column("price"), visitor.column("subject")) == ([book["price"] for book in BOOKS], [])
    path.write_text(path.read_text().replace("24h", "12h"))
    await visitor.do("save")
    assert all(kept in path.read_text() for kept in ("<!-- mine -->", 'every="12h"', 'css="li.book"', 'name="price"'))
    site["/"] = shelf(*BOOKS[2:])
    await visitor.go("/sites/press/edit")
    await visitor.point("subject", "Shelf 3")
    await visitor.do("save")
    pages = json.loads((frontlist.configs / "marks" / "press.json").read_text())
    assert [[mark[1] for mark in page["marks"]] for page in pages] == [[["price"]], [["subject"]]]
    (frontlist.configs / "marks" / "press.json").write_text('[{"part": 1')
    await visitor.go("/sites/press/edit")


async def test_a_field_that_pointing_cannot_keep_is_named(visitor, frontlist, site):
    books = [{"@type": "Book", "name": book["title"], "datePublished": "2025-03-01"} for book in BOOKS]
    site["/"] = shelf(*BOOKS, after=f'<script type="application/ld+json">{json.dumps(books)}</script>')
    frontlist.add_site("press", site.url, rules="")
    await visitor.go("/sites/press/edit")
    await visitor.point("price", "£10.99")
    assert (visitor.column("title"), len(visitor.column("price"))) == (NAMES, 6)
    assert "no longer read: Published." in visitor.text


async def test_a_proposed_repair_is_shown_and_settled(visitor, frontlist, site):
    frontlist.add_site("press", site.url, rules=TITLES_ONLY.replace("li.book", "li.gone"))
    versions, xml = visitor.catalogue.versions, config_text(site.url, rules=TITLES_ONLY).encode()
    versions.propose(visitor.catalogue.sites.all()["press"], Proposal(xml=xml, reason="The list was rebuilt."))
    await visitor.go("/sites/press/edit?proposal=1")
    assert (visitor.column("title"), "The list was rebuilt." in visitor.text) == (NAMES, True)
    await visitor.do("save")
    assert (versions.proposal("press"), (frontlist.configs / "press.xml").read_bytes()) == (None, xml)


async def test_a_feed_is_shown_as_a_table_and_saved_twice_under_two_ids(visitor, site):
    items = "".join(f"<item><title>{book['title']}</title><link>{book['link']}</link></item>" for book in BOOKS)
    site["/feed"] = f'<rss version="2.0"><channel><title>Press</title>{items}</channel></rss>'
    for expected in ("new-2", "new-3"):
        await visitor.go("/sites/new", url=f" <{site.url}/feed> ")
        await visitor.do("reject", row="0")
        assert (visitor.column("title"), visitor.page.cssselect("iframe")) == (NAMES[1:], [])
        assert ("already in the catalogue" in visitor.text) == (expected == "new-3")
        await visitor.do("save", name="New")
        assert visitor.url.path == f"/sites/{expected}"


async def test_a_page_without_books_is_shown_with_the_reason(visitor, site):
    site["/about"] = "<h1>About us</h1><p>We are a small press.</p>"
    await visitor.go("/sites/new", url=f"{site.url}/about")
    assert "Click the title of one" in visitor.text
    assert visitor.page.cssselect(".doubt")


@pytest.mark.parametrize("pasted", ["", "two words", "file:///books.html", "http://[", "x" * 2001, "user:pw@{host}"])
async def test_what_is_no_plain_web_address_is_explained(visitor, site, pasted):
    await visitor.go("/sites/new", 400, url=pasted.replace("user", "http://user").format(host=site.url[7:]))
    assert visitor.page.get_element_by_id("problem").text.startswith("That ")
    assert site.visits == []


async def test_a_private_address_is_neither_fetched_nor_saved(visitor, frontlist, site, new_site, monkeypatch):
    private = new_site()
    site["/away"] = redirect(private.url)
    for pasted in (private.url, private.url.replace("127.0.0.1", "localhost"), f"{site.url}/away"):
        await visitor.go("/sites/new", 400, url=pasted)
        assert "--allow-network" in visitor.text
    monkeypatch.setenv("PRESS_SECRET", "hush")
    for action, hidden in ((private.url, "1"), (site.url, "{env:PRESS_SECRET}")):
        inputs = f'<input type="search" name="q"><input type="hidden" name="k" value="{hidden}">'
        site["/"] = shelf(*BOOKS, after=f'<form action="{action}/search">{inputs}</form><img src="{private.url}/a">')
        await visitor.go("/sites/new", url=site.url + "/?a={env:PRESS_SECRET}")
        (picture,) = (await visitor.frame()).xpath("//img/@data-n")
        assert "<svg" in await (await visitor.client.get(visitor.address(f"pictures/{picture}"))).text()
        await visitor.do("save", name="Press")
    saved = "".join(path.read_text() for path in frontlist.configs.glob("*.xml"))
    assert (private.visits, private.url in saved, "{env:" in saved) == ([], False, False)
    assert not any("hush" in f"{visit.path} {visit.body}" for visit in site.visits)


def test_the_operator_can_allow_a_network(frontlist, site):
    site["/"] = shelf(*BOOKS)
    assert "--allow-network" in frontlist("serve", "--allow-network", "intranet", status=2).stderr
    form = urlencode({"url": site.url}).encode()
    with frontlist.serving("--allow-network", "127.0.0.1") as server, server.open("/sites/new", form) as response:
        assert NAMES[0] in response.read().decode()


async def test_bad_changes_are_refused_and_old_drafts_are_closed(visitor, site):
    await visitor.go("/sites/new", url=site.url, blank="1")
    first = visitor.address("mark")
    for form in ({"element": "99999"}, {"element": "-1"}, {"element": "３"}, {"field": "a<b"}, {"text": "absent"}):
        await visitor.go(first, 400, **{"field": "title", "element": "4", **form})
    await visitor.go(first.replace("page=0", "page=1"), 400, element="4")
    for _ in range(8):
        await visitor.go("/sites/new", url=site.url, blank="1")
    await visitor.go(first, 404, field="title", element="4")


async def test_a_site_that_cannot_be_opened_says_why(visitor, frontlist, site):
    frontlist.add_site("press", f"{site.url}/gone")
    (frontlist.configs / "broken.xml").write_text("<config>")
    assert (await visitor.client.get("/sites/press/edit", headers={"Sec-Fetch-Site": "cross-site"})).status == 200
    assert site.visits == []
    for name, status, words in (("press", 503, "answered 404"), ("broken", 400, "line 1"), ("x", 404, "no such site")):
        await visitor.go(f"/sites/{name}/edit", status)
        assert words in visitor.text
