"""A selector's week in Chromium, on the demo's publishers."""

from dataclasses import replace
from datetime import datetime
from urllib.parse import urljoin

import feedparser
import openpyxl
import pytest
from aiohttp.test_utils import TestServer
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from yarl import URL

from frontlist.demo.publishers import DemoPublishers
from mediator.catalogue import Catalogue
from tests.support.fake_site import FakeSite, in_thread
from tests.support.product import Product, eventually
from tests.support.redesign import hold_records
from tests.support.stock import isbn
from web.app import create_app
from web.trust import Trust

STUDIO = "/sites/marsh-lantern/edit"
TODAY = datetime.now().astimezone().date()


class Demo:
    def __init__(self, frontlist, server, press):
        self.frontlist, self.server, self.url, self.press = frontlist, server, server.url, press

    def publish(self, title, like):
        """A new book appears on the publisher's site, which is then crawled."""
        number = len(self.press.books)
        self.press.books.append(replace(like, title=title, slug=f"new-{number}", isbn=isbn(number), published=TODAY))
        assert self.server.open(f"/sites/{self.press.id}/crawl", b"").status == 200
        eventually(lambda: title in self.server.text("/following"))

    def feed(self, path):
        return [entry.title for entry in feedparser.parse(self.server.text(path)).entries]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    frontlist = Product(tmp_path_factory.mktemp("week"))
    with in_thread(DemoPublishers(TODAY, slow_seconds=0)) as publishers:
        for name in ("marsh-lantern", "qingtong"):
            publishers.sites[name].write_config(frontlist.configs)
        frontlist("crawl")
        with frontlist.serving() as server:
            yield Demo(frontlist, server, publishers.sites["marsh-lantern"])


def link(page, name):
    return page.get_by_role("link", name=name).first


def test_the_week(page, demo, tmp_path):
    poetry = [book for book in demo.press.books if book.subject == "Poetry"]
    titles, nav = page.locator(".result h3"), page.get_by_role("navigation", name="Main")

    page.goto(demo.url)
    page.get_by_role("searchbox").fill("subject:poetry")
    page.keyboard.press("Enter")
    expect(titles).to_have_count(known := len({book.title for book in poetry}))
    page.get_by_text("Follow or export").click()
    feed = link(page, "Atom feed").get_attribute("href")
    page.get_by_role("button", name="Save this search").click()
    expect(link(page, "You follow this search")).to_be_visible()
    before = demo.feed(feed)

    demo.publish("Psalms for a Late Ferry", like=replace(poetry[0], subtitle=""))
    assert demo.feed(feed) == ["Psalms for a Late Ferry", *before]
    page.reload()
    expect(page.locator(".result:has(.badge.new) h3")).to_have_text(["Psalms for a Late Ferry"])
    link(nav, "Following 1").click()
    link(page, "1 new book").click()
    expect(titles).to_have_text(["Psalms for a Late Ferry"])
    page.get_by_role("button", name="Mark as read").click()
    expect(page.locator(".followed")).to_contain_text("Nothing new")

    link(page, "subject:poetry").click()
    page.get_by_text("Follow or export").click()
    link(page, "Check against what you own").click()
    (tmp_path / "ours.txt").write_text(f"{poetry[0].isbn}\n12345678\n")
    page.get_by_label("File").set_input_files(tmp_path / "ours.txt")
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("status")).to_contain_text("1 of 2 records could be used")
    page.goto(f"{demo.url}/?q=subject:poetry")
    expect(page.locator(".result:has-text('Owned') h3")).to_have_text([poetry[0].title])
    link(page, "Hide owned").click()
    expect(page.locator("h1")).to_contain_text(f"{known} books")
    chosen = [title.strip() for title in titles.all_text_contents()[:3]]
    expect(titles.filter(has_text=poetry[0].title)).to_have_count(0)

    page.get_by_role("button", name="Shortlist").first.click()
    page.keyboard.type("jsjs")
    link(nav, "Your shortlist 3").click()
    page.get_by_label("Copies").first.fill("4")
    page.get_by_label("Note").first.fill("=Branch fund")
    with page.expect_download() as download:
        link(page, "Export the order").click()
    assert download.value.suggested_filename == f"order-{TODAY}.xlsx"
    download.value.save_as(tmp_path / "order.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "order.xlsx").active.values
    *lines, total = (dict(zip(header, row, strict=True)) for row in rows)
    assert [(line["Title"].split(":")[0], line["Copies"]) for line in lines] == list(
        zip(chosen, (4, 1, 1), strict=True)
    )
    assert lines[0]["Note"] == "=Branch fund"
    assert total["Total"] == pytest.approx(sum(line["Copies"] * line["Price"] for line in lines))
    expect(page.locator(".totals")).to_have_text(f"£{total['Total']:.2f}")
    page.get_by_role("button", name="Mark all as ordered").click()
    link(page, "3 ordered books").click()
    expect(titles).to_have_count(3)


def test_dismissing_in_bulk_refills_the_page(page, demo):
    page.goto(f"{demo.url}/?q=site:qingtong&hide=dismissed")
    titles = page.locator(".result h3")
    before, count = titles.all_text_contents(), int(page.locator("h1").inner_text().split()[0])
    expect(page.locator("#bulk")).to_be_hidden()
    page.keyboard.type("jxjxd")
    expect(page.locator("h1")).to_contain_text(f"{count - 2} books")
    assert titles.all_text_contents()[:18] == before[2:]
    expect(titles).to_have_count(20)
    expect(page.locator(".result:focus")).to_have_count(1)


def test_another_format_takes_over_the_line(page, demo):
    one, other = next(formats for book in demo.press.books if len(formats := demo.press.formats_on(book.slug)) == 2)
    page.goto(f"{demo.url}/?q=isbn:{one.isbn}")
    page.get_by_role("button", name="Shortlist").click()
    link(page, "Your shortlist 1").click()
    page.get_by_label("Note").fill("Large print?")
    page.get_by_role("combobox").select_option(page.locator("option:not([selected])").get_attribute("value"))
    expect(page.locator(".lines > li")).to_contain_text([other.isbn])
    expect(page.get_by_label("Note")).to_have_value("Large print?")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("main")).to_contain_text("Nothing is shortlisted")


def test_the_search_box_suggests(page, demo):
    book = next(book for book in demo.press.books if book.series)
    page.goto(demo.url)
    page.get_by_role("searchbox").fill(book.series[:-2])
    expect(page.get_by_role("option").first).to_have_text(f"{book.series}Series")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("searchbox")).to_have_value(f'series:"{book.series}"')
    expect(page.locator(".result h3").filter(has_text=book.title)).to_have_count(1)


@pytest.fixture(scope="module")
def busy_desk(demo):
    """Every list in use, so that every part of every page is drawn."""
    books = demo.frontlist.books("site:marsh-lantern")
    ours = demo.frontlist.home / "all.csv"
    ours.write_text(f"ISBN,Title\n{books[0]['isbn']},\n,{books[5]['title']}\n", encoding="utf-8")
    demo.frontlist("holdings", "add", ours)
    demo.frontlist("shortlist", "add", books[0]["id"], books[3]["id"])
    demo.frontlist("shortlist", "mark", "dismissed", books[8]["id"])
    demo.frontlist("follow", "add", "site:marsh-lantern", "--digest", "weekly")
    demo.publish("A Book for Every Page", like=demo.press.books[0])
    return books[0]["id"]


@pytest.fixture
def login_page(demo, monkeypatch):
    """Only an exposed server has one."""
    monkeypatch.setenv("FRONTLIST_ADMIN_PASSWORD", "a long enough password")
    with (
        Catalogue(demo.frontlist.home, has_worker=True) as catalogue,
        in_thread(TestServer(create_app(catalogue, Trust(public_url=URL("https://books.example"))))) as server,
    ):
        yield str(server.make_url("/login"))


@pytest.fixture(scope="module")
def held_site(demo):
    with in_thread(FakeSite()) as site:
        hold_records(demo.frontlist, site)
        yield "/sites/press"


@pytest.mark.parametrize(("theme", "language"), [("light", "en"), ("dark", "en"), ("light", "zh-CN")])
def test_axe_finds_nothing_serious_and_no_page_overflows_a_phone(
    page, demo, busy_desk, held_site, login_page, theme, language
):
    paths = ["/", "/?q=site:marsh-lantern&hide=ordered", "/?q=zzzz", f"/books/{busy_desk}", "/books/0", "/doubts"]
    paths += ["/following", "/shortlist", "/holdings", "/sites", "/sites/marsh-lantern", "/sites/new"]
    paths += [held_site, f"{held_site}/held", STUDIO, login_page]
    page.emulate_media(color_scheme=theme)
    page.set_extra_http_headers({"Accept-Language": language})
    faults = []
    for path in paths:
        page.set_viewport_size({"width": 1200, "height": 800})
        page.goto(urljoin(demo.url, path))
        expect(page.locator("html")).to_have_attribute("lang", language)
        if path.endswith("/held"):
            expect(page.locator(".held del").first).to_be_visible()
        if path == STUDIO:
            page.wait_for_selector("iframe[data-ready]", timeout=60_000)
        page.evaluate(
            "document.querySelectorAll('details, .result [type=checkbox]').forEach(it => it.open = it.checked = true)"
        )
        if path == "/":
            page.get_by_role("searchbox").fill("sa")
            expect(page.get_by_role("listbox")).to_be_visible()
        violations = Axe().run(page).response["violations"]
        serious = [it for it in violations if it["impact"] in ("serious", "critical")]
        faults += [(path, it["id"], it["nodes"][0]["html"]) for it in serious]
        page.set_viewport_size({"width": 360, "height": 700})
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            faults.append((path, "too wide", width))
    assert faults == []
