import re

import pytest
from playwright.sync_api import expect

from tests.support.fake_site import hang
from tests.support.product import eventually
from tests.support.shelves import shelf


@pytest.mark.parametrize("scripts", [True, False])
def test_from_the_home_page_to_a_book(browser, demo_server, scripts):
    with browser.new_context(java_script_enabled=scripts) as context:
        page, hosts = context.new_page(), set()
        page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
        page.goto(demo_server.url)
        expect(page.locator("h2")).to_have_text(["Just published", "Coming soon"])
        page.get_by_role("searchbox").fill("salt cartografer")
        page.keyboard.press("Enter")
        page.get_by_role("link", name="salt cartographer", exact=True).click()
        page.get_by_role("navigation", name="Refine").get_by_role("link", name="Paperback").click()
        expect(page.locator("h3 mark")).to_have_text(["Salt", "Cartographer"])
        page.locator("h3 a").click()
        expect(page.locator(".listings > li")).to_have_count(2)
        expect(page.locator(".book > .cover img")).not_to_have_js_property("naturalWidth", 0)
        assert hosts == {demo_server.url.split("/")[2]}


@pytest.mark.parametrize("path", ["/", "/?q=算法", "/books/1", "/sites"])
def test_pages_fit_a_phone(page, demo_server, path):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(demo_server.url + path)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_facets_open_on_a_phone_and_the_keyboard_reaches_the_search_box(page, demo_server):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{demo_server.url}/?q=")
    expect(page.locator("#refine")).to_be_hidden()
    page.get_by_role("link", name="Refine").press("Enter")
    expect(page.locator("#refine")).to_be_visible()
    page.keyboard.press("/")
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_live_answers_stream_in(page, frontlist, site, new_site):
    stuck = new_site()
    site["/"], stuck["/"] = shelf("Old Owls"), shelf("Moths")
    frontlist.add_site("quick", site.url)
    frontlist.add_site("stuck", stuck.url)
    frontlist("crawl")
    site["/"], stuck["/"] = shelf("New Owls", "Old Owls"), hang
    with frontlist.serving() as server:
        page.goto(f"{server.url}/?q=owls")
        page.get_by_role("link", name="Ask the publishers now").click()
        expect(page.locator("#live")).to_contain_text(re.compile("stuck: asking.*New Owls", re.DOTALL))
        expect(page.locator("#live .failed")).to_contain_text("stuck: no answer")
        expect(page.locator("h3")).to_have_text(["Old Owls", "New Owls"])


def test_a_real_site_of_a_thousand_books(page, frontlist, site, corpus):
    root = corpus / "books.toscrape.com"
    for path in root.rglob("*.html"):
        site[f"/{path.relative_to(root).as_posix()}"] = lambda _, path=path: path.read_bytes()
    rules = """<beginPage>1</beginPage><endPage>50</endPage>
      <record css="article.product_pod">
        <field name="title" xpath="h3/a/@title"/><field name="link" xpath="h3/a/@href"/>
        <field name="price" css=".price_color"/>
      </record>
      <detail><field name="description" xpath="//div[@id='product_description']/following-sibling::p"/></detail>"""
    with frontlist.serving() as server:
        frontlist.add_site("toscrape", site.url + "/catalogue/page-{page}.html", rules=rules)
        eventually(lambda: server.json("/api/v1/books?limit=0")["total"] == 1000, seconds=180)
        page.goto(f"{server.url}/?q=silverstein attic")
        expect(page.locator(".result").first).to_contain_text(re.compile("A Light in the Attic.*£51.77", re.DOTALL))
