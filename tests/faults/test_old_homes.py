"""What any released version stored opens whole. The dumps are never edited."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.dump_home import LAST_GOOD_PAGE, OLD_HOMES, PASSWORD, SHOP


@pytest.fixture(params=sorted(OLD_HOMES.iterdir()), ids=lambda folder: folder.name)
def dump(request, frontlist):
    shutil.copytree(request.param / "files", frontlist.home, dirs_exist_ok=True)
    with closing(sqlite3.connect(frontlist.home / "frontlist.db")) as db:
        db.executescript((request.param / "frontlist.sql").read_text(encoding="utf-8"))
        db.execute("pragma journal_mode = wal")
    return request.param


def cut_to(old, new):
    """A later version may add keys."""
    if isinstance(old, dict):
        return {key: cut_to(old[key], new[key]) for key in old}
    return [cut_to(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def test_every_book_is_there_and_is_found(frontlist, dump):
    books = [json.loads(line) for line in (dump / "books.jsonl").read_text(encoding="utf-8").splitlines()]
    assert cut_to(books, frontlist.books()) == books
    assert frontlist.titles("里德") == ["潮汐"]
    assert "10.99" in frontlist("explain", 1).stdout


def test_the_operators_lists_and_password_hold(frontlist, dump):
    assert re.search("Winter Orchard.*4.*分馆", frontlist("shortlist", "--format", "csv").stdout)
    assert "Salt Roads Revisited" in frontlist("follow", "read", 1).stdout
    with frontlist.serving("--public-url=http://localhost") as server:
        page = server.open("/?hide=owned&hide=dismissed", Authorization=f"Bearer {PASSWORD}").read().decode()
    assert [title in page for title in ("Night Ferry", "潮汐", "Glass Harbour")] == [True, False, False]


def test_the_sites_history_and_the_corrections_go_on(frontlist, dump, site, tmp_path):
    before = [(book["id"], book["first_seen"], len(book["listings"])) for book in frontlist.books()]
    assert "A repair waits" in frontlist("sites", "show", "press").stdout
    site["/"], config = LAST_GOOD_PAGE, frontlist.configs / "press.xml"
    config.write_text(re.sub(r"http://127\.0\.0\.1:\d+", site.url, config.read_text()))
    assert "0 new" in frontlist("crawl").stdout
    (tmp_path / "shop.csv").write_text(SHOP.replace("2026-01-02", "2026-01"), encoding="utf-8")
    frontlist("import", tmp_path / "shop.csv", "--source", "shop")
    assert [(book["id"], book["first_seen"], len(book["listings"])) for book in frontlist.books()] == before
