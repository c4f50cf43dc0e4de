"""Writes a small home of today's format for later versions to open: `python -m tests.support.dump_home NAME`."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from mediator.archive import stored_files
from mediator.home import Home
from tests.support.fake_site import FakeSite, in_thread
from tests.support.product import Product
from tests.support.shelves import book, shelf, swapped
from web.password import Password

OLD_HOMES = Path(__file__).parents[1] / "faults" / "old_homes"
PASSWORD = "an old password"
LAST_GOOD_PAGE = shelf(book(0, price="£8.50"), *map(book, range(1, 7)))
SHOP = """title,author,isbn,published
Salt Roads,Ada Quill,,2026-01-01
Quiet Engines,Bram Stone,,2026-01-02
潮汐,[英] 安·里德 著,9780806513287,2025年3月
"""


def live_in(frontlist, site):
    """Leaves something of every kind that a user would miss."""
    shop, owned = frontlist.home.with_name("shop.csv"), frontlist.home.with_name("owned.txt")
    shop.write_text(SHOP, encoding="utf-8")
    owned.write_text("0806513284")
    site["/"] = shelf(*map(book, range(6)))
    frontlist.add_site("press", site.url + "/", attributes='repair="propose"')
    frontlist("crawl")
    frontlist("import", shop, "--source", "shop")
    frontlist("split", 2, "shop")
    frontlist("follow", "add", "salt", "--name", "Salt")
    frontlist("shortlist", "add", 3, "--copies", 4, "--note", "分馆")
    frontlist("shortlist", "mark", "dismissed", 4)
    frontlist("holdings", "add", owned)
    Password(Home(frontlist.home)).store(PASSWORD)
    site["/"] = LAST_GOOD_PAGE
    frontlist("crawl")
    site["/"] = shelf(*(swapped(book(number), "title", "author") for number in range(7)))
    frontlist("crawl", status=1)


def main(name):
    folder = OLD_HOMES / name
    with TemporaryDirectory() as scratch, in_thread(FakeSite()) as site:
        frontlist = Product(Path(scratch) / "home")
        live_in(frontlist, site)
        (folder / "files" / "site_configs").mkdir(parents=True)
        for file in stored_files(Home(frontlist.home)):
            shutil.copyfile(frontlist.home / file, folder / "files" / file)
        with closing(sqlite3.connect(frontlist.home / "frontlist.db")) as db:
            (folder / "frontlist.sql").write_text("\n".join(db.iterdump()) + "\n", encoding="utf-8")
        books = (json.dumps(book, ensure_ascii=False) + "\n" for book in frontlist.books())
        (folder / "books.jsonl").write_text("".join(books), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
