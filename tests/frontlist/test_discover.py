from dataclasses import replace

import pytest

from frontlist.commands import discover
from tests.support.invented_books import books
from tests.support.list_styles import STYLES, framed

BOOKS = list(books())[:4]
LIST = framed(STYLES["definition list"].listing(BOOKS))


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(discover, "MANNERS", replace(discover.MANNERS, delay=0))


def test_a_saved_page_gives_a_config_that_reads_it(frontlist, tmp_path):
    page, config = tmp_path / "new.html", tmp_path / "press.xml"
    page.write_text(LIST, encoding="utf-8")
    result = frontlist("discover", page, "--url", "press.example/new", "-o", config)
    assert "Example Press: 4 books" in result.stdout
    assert "The author is known only by its looks" in result.stderr
    listings = frontlist.lines("extract", config, page)
    assert [(one["isbn"], one["link"]) for one in listings] == [
        (book["isbn"], f"https://press.example{book['link']}") for book in BOOKS
    ]


def test_one_book_s_page(frontlist, site, tmp_path):
    site["/salt"] = "<h1>{title}</h1><p>Author: {author}</p><p>ISBN: {isbn}</p>".format_map(BOOKS[3])
    frontlist("discover", f"{site.url}/salt", "--single", "-o", tmp_path / "book.xml")
    assert [listing["isbn"] for listing in frontlist.lines("extract", tmp_path / "book.xml")] == [BOOKS[3]["isbn"]]


def test_nothing_is_written_when_a_page_is_declined_or_would_be_lost(frontlist, tmp_path):
    page = tmp_path / "page.html"
    page.write_text("<h1>Page not found</h1>", encoding="utf-8")
    assert "error page" in frontlist("discover", page, "-o", tmp_path / "no.xml", status=1).stderr
    page.write_text(LIST, encoding="utf-8")
    assert "one of the inputs" in frontlist("discover", page, "-o", page, status=2).stderr
    assert page.read_text(encoding="utf-8") == LIST
    assert "cannot be read" in frontlist("discover", tmp_path / "gone.html", "-o", tmp_path / "no.xml", status=2).stderr
    assert not (tmp_path / "no.xml").exists()


def test_add_saves_and_crawls_and_never_overwrites(frontlist, site):
    site["/new"] = LIST
    other = frontlist.configs / "example-press.xml"
    other.write_text("<config/>", encoding="utf-8")
    assert "example-press-2: 4 listings" in frontlist("add", f"{site.url}/new").stdout
    assert frontlist.titles("salt") == ["Salt"]
    assert "“example-press-2” already" in frontlist("add", f"{site.url}/new", status=2).stderr
    assert "already" in frontlist("add", f"{site.url}/new", "--id", "Example-Press", status=2).stderr
    assert other.read_text(encoding="utf-8") == "<config/>"


def test_add_saves_nothing_without_books(frontlist, site):
    site["/login"] = "<h1>Sign in</h1><input type=password>"
    assert "asks for a login" in frontlist("add", f"{site.url}/login", status=1).stderr
    assert "404" in frontlist("add", f"{site.url}/gone", status=1).stderr
    assert "not a web address" in frontlist("add", "my press", status=2).stderr
    assert not list(frontlist.configs.iterdir())
