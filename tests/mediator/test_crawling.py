import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from mediator.catalogue import Catalogue
from tests.support.fake_site import hang
from tests.support.product import eventually
from tests.support.shelves import shelf

DETAIL = '<detail><field name="title" css="h1"/><field name="published" css="time"/></detail>'
NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
TWENTY = shelf(*(f"Book{number}" for number in range(20)))


def stored(frontlist):
    with closing(sqlite3.connect(frontlist.home / "frontlist.db")) as db:
        return [db.execute(f"select * from {table}").fetchall() for table in ("books", "listings", "index_state")]


@pytest.fixture
def crawl_on(frontlist, site):
    """Crawls on a given day, and gives the paths asked for."""

    async def run(day):
        site.visits.clear()
        with Catalogue(frontlist.home, clock=lambda: NOON + timedelta(days=day)) as catalogue:
            await catalogue.crawl(catalogue.due_sites())
        return site.paths

    return run


def test_a_second_crawl_changes_nothing_and_reads_a_few_book_pages_in_turn(frontlist, site):
    site["/"] = TWENTY
    for number in range(20):
        site[f"/b/Book{number}"] = f"<h1>Book {number} in Full</h1>"
    frontlist.add_site("press", site.url, DETAIL)
    assert "20 listings, 20 new" in frontlist("crawl").stdout
    before = stored(frontlist)
    site.visits.clear()
    for _ in range(2):
        assert "0 new, 0 changed" in frontlist("crawl").stdout
    assert stored(frontlist) == before
    assert sorted(site.paths) == ["/", "/", *(f"/b/Book{number}" for number in range(6))]
    assert frontlist.titles()[0] == "Book 0 in Full"


def test_a_failed_detail_page_is_a_warning_and_is_tried_again(frontlist, site):
    site["/"] = shelf("A")
    frontlist.add_site("press", site.url, DETAIL)
    assert "/b/A: the site answered 404" in frontlist("crawl").stderr
    assert frontlist.titles() == ["A"]
    site["/b/A"] = "<h1>A in Full</h1>"
    frontlist("crawl")
    site["/b/A"] = 404
    assert "404" in frontlist("crawl", "--full").stderr
    assert frontlist.titles() == ["A in Full"]


def test_a_detail_link_cannot_reach_another_local_server(frontlist, site, new_site):
    other = new_site()
    site["/"] = shelf({"title": "A", "link": other.url})
    frontlist.add_site("press", site.url, DETAIL)
    assert "not a public address" in frontlist("crawl").stderr
    assert not other.visits


def test_a_redesign_is_flagged_keeps_the_books_and_makes_no_news(frontlist, site):
    site["/"] = TWENTY
    frontlist.add_site("press", site.url, attributes='repair="off"')
    frontlist("crawl")
    before = frontlist.books()
    site["/"] = TWENTY.replace('"book"', '"card"')
    assert 'css="li.book"' in frontlist("crawl", status=1).stderr
    assert all(words in frontlist("sites").stdout for words in ("changed", 'css="li.book"', " 20 "))
    site["/"] = TWENTY
    assert "0 new" in frontlist("crawl").stdout
    assert frontlist.books() == before


def test_a_valid_empty_list_raises_no_alarm(frontlist, site):
    site["/"] = {"items": []}
    frontlist.add_site("press", site.url, rules='<record json="items"><field name="title" json="t"/></record>')
    assert "list is empty" in frontlist("crawl").stdout


def test_failing_sites_are_named_and_cost_the_others_nothing(frontlist, site, new_site):
    down = new_site()
    site["/"], down["/1"], down["/2"] = shelf("A"), shelf("B"), 403
    frontlist.add_site("good", site.url)
    frontlist.add_site("down", down.url + "/{page}")
    (frontlist.configs / "typo.xml").write_text("<config><ulr/></config>")
    errors = frontlist("crawl", status=1).stderr
    assert f"down: {down.url}/2: the site answered 403" in errors
    assert "typo.xml, line 1" in errors
    assert frontlist.titles() == ["A", "B"]


def test_a_hanging_site_holds_nobody_up_and_a_kill_loses_nothing(frontlist, site, new_site):
    stuck = new_site()
    site["/"], stuck["/"] = shelf("A"), hang
    frontlist.add_site("good", site.url)
    frontlist.add_site("stuck", stuck.url)
    with subprocess.Popen([*frontlist.command, "crawl"]) as crawler:
        try:
            eventually(lambda: frontlist.titles() == ["A"] and stuck.paths)
            assert "another process" in frontlist("crawl", "stuck").stderr
        finally:
            crawler.kill()
    stuck["/"] = shelf("B")
    frontlist("crawl")
    assert frontlist.titles() == ["A", "B"]


@pytest.mark.parametrize("damage", ["deleted", "truncated", "stale"])
def test_a_bad_index_is_rebuilt_unasked(frontlist, site, tmp_path, damage):
    index = frontlist.home / "index"
    frontlist.add_site("press", site.url)
    site["/"] = shelf("A")
    frontlist("crawl")
    shutil.copytree(index, tmp_path / "old")
    site["/"] = shelf("B")
    frontlist("crawl")
    if damage == "truncated":
        largest = max(index.iterdir(), key=lambda path: path.stat().st_size)
        largest.write_bytes(largest.read_bytes()[:50])
    else:
        shutil.rmtree(index)
    if damage == "stale":
        shutil.copytree(tmp_path / "old", index)
    assert frontlist.titles() == ["A", "B"]


async def test_sites_come_due_by_their_interval_or_when_edited(frontlist, site, crawl_on):
    site["/"] = shelf("A")
    frontlist.add_site("press", site.url, '<schedule every="2d"/>')
    assert [bool(await crawl_on(day)) for day in (0, 1, 2.1, 3)] == [True, False, True, False]
    frontlist.add_site("press", site.url, '<schedule every="3d"/>')
    assert await crawl_on(3)


async def test_a_newest_first_list_stops_at_known_books_but_is_walked_weekly(frontlist, site, crawl_on):
    site["/1"], site["/2"], site["/3"] = shelf("C"), shelf("B"), shelf("A")
    frontlist.add_site("press", site.url + "/{page}", attributes='newestFirst="true"')
    await crawl_on(0)
    site["/1"], site["/3"] = shelf("D", "C"), shelf("A", "Late")
    assert await crawl_on(2) == ["/1", "/2"]
    assert await crawl_on(4) == ["/1"]
    assert await crawl_on(8) == ["/1", "/2", "/3", "/4"]
    assert "Late" in frontlist.titles()


async def test_the_page_of_a_forthcoming_book_is_read_again_now_and_then(frontlist, site, crawl_on):
    site["/"], site["/b/Soon"] = shelf(*"ABCDEF", "Soon"), "<time>2026-06</time>"
    for title in "ABCDEF":
        site[f"/b/{title}"] = "<time>2026-01</time>"
    frontlist.add_site("press", site.url, DETAIL)
    await crawl_on(0)
    assert ["/b/Soon" in await crawl_on(day) for day in (2, 8)] == [False, True]


def test_a_database_of_a_newer_version_is_refused(frontlist):
    frontlist("sites")
    with closing(sqlite3.connect(frontlist.home / "frontlist.db")) as db, db:
        db.execute("insert into _sqlite_migrations (migration_set, name, applied_at) values ('frontlist', 'x', '')")
    assert "newer Frontlist" in frontlist("sites", status=1).stderr
