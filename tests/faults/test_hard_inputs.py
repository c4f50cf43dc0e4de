"""What users of feeds and catalogues run into, from the crawl to the page."""

import subprocess

from lxml import etree, html

from tests.support.shelves import shelf


def test_a_publication_day_is_not_shifted_by_a_time_zone(frontlist, site, monkeypatch):
    monkeypatch.setenv("TZ", "WEST+12")
    stamps = ("2026-01-01", "2026-01-01T00:00:00Z", "2026-01-01T23:30:00-05:00")
    site["/"] = shelf(*({"title": title, "published": stamp} for title, stamp in zip("ABC", stamps, strict=True)))
    frontlist.add_site("press", site.url)
    subprocess.run([*frontlist.command, "crawl"], check=True, capture_output=True)  # a new process reads TZ
    with frontlist.serving() as server:
        assert server.json("/api/v1/books?q=year:2026")["total"] == 3
        assert {book["published"] for book in server.json("/api/v1/books")["books"]} == {"2026-01-01"}
        assert all("1 January 2026" in server.text(f"/books/{number}") for number in (1, 2, 3))


def test_an_authors_feed_gains_one_entry_and_a_failing_site_shows_its_last_success(frontlist, site):
    def crawled(*books):
        site["/"] = shelf(*({"title": title, "author": author, "link": f"/{title}"} for title, author in books))
        frontlist("crawl")
        return set(etree.fromstring(server.text("/feed.atom?q=author:vole").encode()).xpath("*/*[name()='id']/text()"))

    site["/"] = shelf({"title": "Owls", "author": "Ann Vole", "link": "/Owls"})
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    with frontlist.serving() as server:
        before = crawled(("Owls", "Ann Vole"))
        after = crawled(("Owls", "Ann Vole"), ("Moths", "Ann Vole"), ("Tides", "Bo Reed"))
        assert (len(before), len(after - before), before <= after) == (1, 1, True)
        site["/"] = 403
        frontlist("crawl", status=1)
        facts = html.fromstring(server.text("/sites")).get_element_by_id("site-press").text_content()
        assert "last crawled" in facts
        assert "failed" in facts
