"""What the operator sees and does when a site changes."""

import pytest
from playwright.sync_api import expect

from tests.support.redesign import hold_records
from tests.support.shelves import book


def test_a_demo_publisher_breaks_and_heals_before_ones_eyes(page, demo_server):
    before = demo_server.json("/api/v1/books?q=site:marsh-lantern&limit=200&sort=title")["books"]
    page.goto(f"{demo_server.url}/sites")
    page.locator("#redesign-marsh-lantern").click()
    expect(page.locator("#summary")).to_contain_text("its rules were mended", timeout=90_000)
    expect(page.locator("#crawls .state")).to_have_text(["Working", "Changed", "Working"])
    expect(page.locator("#versions .removed").first).to_contain_text("<record")
    assert demo_server.json("/api/v1/books?q=site:marsh-lantern&limit=200&sort=title")["books"] == before


@pytest.fixture
def changed_site(page, frontlist, site):
    hold_records(frontlist, site)
    with frontlist.serving() as server:
        page.goto(f"{server.url}/sites")
        expect(page.locator("#site-press .state")).to_have_text("Changed")
        yield


def test_held_pages_are_looked_at_and_accepted(page, frontlist, changed_site):
    page.get_by_role("link", name="Look at the held page").click()
    expect(page.locator(".held del").first).to_have_text(book(0)["title"])
    expect(page.locator(".held ins").first).to_have_text(book(0)["author"])
    page.get_by_role("button", name="Accept these pages").click()
    expect(page.locator("#summary .state")).to_have_text("Working")
    assert frontlist.books()[0]["title"] == book(0)["author"]


def test_a_proposal_is_applied_and_rolled_back(page, frontlist, changed_site):
    config = frontlist.configs / "press.xml"
    written = config.read_text()
    page.get_by_role("link", name="A repair waits").click()
    page.get_by_role("button", name="Apply it as it is").click()
    expect(page.locator("#crawls .state")).to_have_text(["Working", "Changed", "Working"])
    assert frontlist.books()[0]["title"] == book(0)["title"]
    assert config.read_text() != written
    page.get_by_role("button", name="Go back to this version").click()
    expect(page.locator("#versions li").first).to_contain_text("Back to version 1")
    assert config.read_text() == written
