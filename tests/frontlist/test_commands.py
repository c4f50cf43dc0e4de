import subprocess
import sys

import pytest
from lxml import etree

from frontlist.cli import COMMANDS
from tests.support.shelves import shelf

BOOK = {"title": "Tides <&>", "author": "Ann Reed", "isbn": "0806513284", "price": "£9.50", "published": "March 2025"}


@pytest.fixture
def press(frontlist, site):
    site["/"] = shelf(BOOK, {"title": "Moths\x1b[31m", "isbn": "none"})
    return frontlist.add_site("press", site.url)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(frontlist, command):
    assert "Usage:" in frontlist(command, "--help").stdout


def test_help_imports_no_command():
    script = "import sys, frontlist.cli as c; c.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"aiohttp", "lxml", "whoosh", "rich"} & set(modules)


def test_a_wrappers_output_and_the_export_follow_the_printed_schema(frontlist, press):
    schema = etree.XMLSchema(etree.fromstring(frontlist("schema", "books").stdout_bytes))
    frontlist("crawl")
    for command in (["extract", press], ["export"], ["search", "tides", "--format", "xml", "--live"]):
        document = etree.fromstring(frontlist(*command).stdout_bytes)
        schema.assertValid(document)
        assert "Tides <&>" in document.xpath("//title/text()")
    etree.XMLSchema(etree.fromstring(frontlist("schema", "config").stdout_bytes)).assertValid(etree.parse(press))


def test_a_book_in_json(frontlist, press):
    frontlist("crawl")
    (book,) = frontlist.books("tides")
    assert (book["isbn"], book["published"]) == ("9780806513287", "2025-03")
    assert book["contributors"] == [{"name": "Ann Reed", "role": "author"}]
    assert book["listings"][0]["price"] == {"amount": "9.50", "currency": "GBP"}


def test_search_as_text(frontlist, press):
    assert "catalogue is empty" in frontlist("search", "tides").stderr
    frontlist("crawl")
    assert "Ann Reed · 2025-03" in frontlist("search", "-moths").stdout
    assert "\x1b" not in frontlist("search", "site:press").stdout
    assert "Did you mean: tides" in frontlist("search", "tidez").stderr
    assert "No such option" in frontlist("search", "tides", "--lve", status=2).stderr
    assert "1,000" in frontlist("search", "x" * 1001, status=2).stderr


def test_extract_reads_saved_files_without_a_request(frontlist, press, site, tmp_path):
    saved, blank = tmp_path / "saved.html", tmp_path / "blank.html"
    saved.write_text(shelf("A"))
    blank.write_text("")
    assert frontlist.lines("extract", press, saved, "--raw") == [
        {"page": str(saved), "fields": {"title": ["A"], "link": ["/b/A"]}}
    ]
    assert frontlist.lines("extract", press, saved)[0]["link"] == f"{site.url}/b/A"
    assert etree.fromstring(frontlist("extract", press, saved, "--raw").stdout_bytes).findtext("record/title") == "A"
    assert "blank.html: no records" in frontlist("extract", press, blank).stderr
    assert "absent.html" in frontlist("extract", press, tmp_path / "absent.html", status=2).stderr
    assert not site.visits


def test_sites_are_switched_off_and_on(frontlist, press, site):
    frontlist("sites", "disable", "press")
    frontlist("crawl")
    assert not site.visits
    frontlist("sites", "enable", "press")
    frontlist("crawl")
    assert " ok " in frontlist("sites").stdout
    assert "Did you mean press?" in frontlist("crawl", "pres", status=2).stderr


def test_check(frontlist, press, site):
    assert "press: valid" in frontlist("check").stdout
    assert "2 records on the first page" in frontlist("check", "press", "--live").stdout
    site["/"] = "<p>Back soon</p>"
    assert "li.book" in frontlist("check", press, "--live", status=1).stderr
    press.write_text("<config>\n<ulr/></config>")
    assert "line 2" in frontlist("check", press, status=2).stderr
