import asyncio
import json
import os
import random
import sqlite3
import subprocess
import threading
import zipfile
from contextlib import closing

import pytest
import sqlite_utils

from mediator.archive import unpack
from mediator.home import Home
from mediator.store.migrations import MIGRATIONS
from tests.support.product import Product, eventually
from tests.support.shelves import shelf
from wrappers.errors import InputError

MANIFEST = "frontlist-backup.json"


def stock(product, *titles):
    path = product.home.parent / "stock.csv"
    path.write_text("\n".join(["title", *titles]), encoding="utf-8")
    product("import", path)


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "locks")
    return {path: path.read_bytes() for path in files}


def repacked(archive, **changes):
    """With these members replaced or added, and listed."""
    with zipfile.ZipFile(archive) as old:
        members = {name: old.read(name) for name in old.namelist() if name != MANIFEST} | changes
    members.setdefault(MANIFEST, json.dumps({"format": 1, "files": list(members)}))
    with zipfile.ZipFile(archive, "w") as new:
        for name, content in members.items():
            new.writestr(name, content)


@pytest.fixture
def archive(frontlist, tmp_path):
    stock(frontlist, "Tides", "潮汐")
    (frontlist.configs / "出版社.xml").write_text("<config/>")
    frontlist("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_home_moves_to_another_folder_whole(frontlist, archive, tmp_path):
    kept = {"admin-password": b"hash", "site_configs/marks/press.jsonl": b"{}"}
    for name, content in (kept | {"cache/pages/1": b"", "site_configs/.git/HEAD": b"", "old.zip": b""}).items():
        (frontlist.home / name).parent.mkdir(parents=True, exist_ok=True)
        (frontlist.home / name).write_bytes(content)
    (frontlist.home / "admin-password").chmod(0o600)
    (address := frontlist.home / "index.json").write_text("{}")
    frontlist("backup", archive)
    address.unlink()
    assert set(zipfile.ZipFile(archive).namelist()) == {*kept, "site_configs/出版社.xml", "frontlist.db", MANIFEST}
    other = Product(tmp_path / "other")
    assert other("restore", archive).stderr == f"Restored 2 books from {archive}.\n"
    assert other.books() == frontlist.books()
    assert {name: (other.home / name).read_bytes() for name in kept} == kept
    if os.name != "nt":
        assert archive.stat().st_mode & 0o077 == (other.home / "admin-password").stat().st_mode & 0o077 == 0


def test_a_restore_can_be_undone_and_gives_no_id_out_twice(frontlist, archive):
    stock(frontlist, "Later")
    later_config, notes = frontlist.add_site("later", "https://press.example/"), frontlist.home / "notes.txt"
    notes.write_text("mine")
    before = frontlist.books()
    frontlist("restore", archive)
    assert (frontlist.titles(), later_config.exists(), notes.exists()) == (["Tides", "潮汐"], False, True)
    stock(frontlist, "Other")
    assert frontlist.books("other")[0]["id"] not in [book["id"] for book in before]
    frontlist("restore", *(frontlist.home / "backups").iterdir())
    assert (frontlist.books(), frontlist.titles("other"), later_config.exists()) == (before, [], True)
    for _ in range(5):
        frontlist("restore", archive)
    assert len(list((frontlist.home / "backups").iterdir())) == 5


def test_search_follows_a_restore_to_another_history_of_the_same_length(frontlist, archive, tmp_path):
    twin = Product(tmp_path / "twin")
    (twin.home / "frontlist.db").write_bytes((frontlist.home / "frontlist.db").read_bytes())
    stock(frontlist, "Owls")
    stock(twin, "Moths")
    twin("backup", archive)
    frontlist("restore", archive)
    assert (frontlist.titles("moths"), frontlist.titles("owls")) == (["Moths"], [])
    stock(frontlist, "Bats")
    assert frontlist.titles("bats") == ["Bats"]


def test_a_home_keeps_the_name_that_its_index_goes_by(frontlist, archive, tmp_path):
    def name(product):
        return sql(product.home / "frontlist.db", "select catalogue from index_state")

    before, clone = name(frontlist), Product(tmp_path / "clone")
    frontlist("restore", archive)
    clone("restore", archive)
    assert name(frontlist) == before != name(clone)


def test_both_work_while_a_server_is_crawling(frontlist, site, tmp_path):
    released, archive = threading.Event(), tmp_path / "backup.zip"

    async def slow(request):
        await asyncio.to_thread(released.wait, 25)
        return shelf("Slow")

    site["/slow"] = slow
    stock(frontlist, "Tides")
    frontlist.add_site("slow", f"{site.url}/slow")
    with frontlist.serving() as server:
        eventually(lambda: site.paths)
        frontlist("backup", archive)
        stock(frontlist, "Later")
        with subprocess.Popen([*frontlist.command, "restore", archive], stderr=subprocess.PIPE) as restoring:
            assert b"Waiting for the crawl of slow" in restoring.stderr.readline()
            released.set()
            assert b"Restored" in restoring.stderr.read()
        assert server.json("/api/v1/books?q=later")["total"] == 0
        eventually(lambda: server.json("/api/v1/books?q=slow+OR+tides")["total"] == 2)
        assert server.json("/healthz")["books"] == 2


@pytest.mark.parametrize("damage", [lambda db: b"junk" * 99, lambda db: db[:5000], lambda db: db[:-4096] + bytes(4096)])
def test_a_damaged_database_is_not_backed_up_but_can_be_restored_over(frontlist, archive, damage):
    database, good = frontlist.home / "frontlist.db", archive.read_bytes()
    database.write_bytes(damage(database.read_bytes()))
    assert "frontlist restore" in frontlist("backup", archive, status=1).stderr
    assert archive.read_bytes() == good
    frontlist("restore", archive)
    assert frontlist.titles() == ["Tides", "潮汐"]


def altered_database(archive, statement):
    path = archive.with_name("altered.db")
    path.write_bytes(zipfile.ZipFile(archive).read("frontlist.db"))
    sql(path, statement)
    repacked(archive, **{"frontlist.db": path.read_bytes()})


NEWER = "insert into _sqlite_migrations (migration_set, name) values ('frontlist', '999_future')"
BAD_ARCHIVES = {
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-30]), "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "missing": (lambda path: path.unlink(), "cannot be read"),
    "another zip": (lambda path: zipfile.ZipFile(path, "w").close(), "no backup of Frontlist's"),
    "newer format": (lambda path: repacked(path, **{MANIFEST: '{"format": 2}'}), "newer Frontlist"),
    "newer database": (lambda path: altered_database(path, NEWER), "newer Frontlist"),
    "foreign database": (lambda path: altered_database(path, "drop table _sqlite_migrations"), "another program's"),
    "empty database": (lambda path: repacked(path, **{"frontlist.db": ""}), "damaged"),
    "parent path": (lambda path: repacked(path, **{"site_configs/../../escaped": ""}), "no place in a home"),
    "absolute path": (lambda path: repacked(path, **{str(path.with_name("escaped")): ""}), "no place in a home"),
    "a log for the database": (lambda path: repacked(path, **{"frontlist.db-wal": ""}), "no place in a home"),
}


@pytest.mark.parametrize(("spoil", "words"), BAD_ARCHIVES.values(), ids=BAD_ARCHIVES)
def test_a_bad_archive_is_refused_and_nothing_is_touched(frontlist, archive, tmp_path, spoil, words):
    spoil(archive)
    before = contents(tmp_path)
    message = frontlist("restore", archive, status=2).stderr
    assert words in message
    assert str(archive) in message
    assert contents(tmp_path) == before


def test_no_flipped_bit_restores_something_else(frontlist, archive, tmp_path):
    good, chance, refused = archive.read_bytes(), random.Random(1), 0
    for attempt in range(150):
        spoilt, folder = bytearray(good), tmp_path / str(attempt)
        spoilt[-chance.randrange(1, 500 if attempt % 3 else len(good))] ^= 1 << chance.randrange(8)
        (tmp_path / "spoilt.zip").write_bytes(spoilt)
        folder.mkdir()
        try:
            unpack(tmp_path / "spoilt.zip", Home(folder))
        except InputError:
            refused += 1
        else:
            names = ("frontlist.db", "site_configs/出版社.xml")
            assert contents(folder) == {folder / name: zipfile.ZipFile(archive).read(name) for name in names}
    assert refused > 50


def test_a_backup_needs_a_catalogue_and_overwrites_none_of_it(frontlist, archive, tmp_path):
    assert "no catalogue here" in Product(tmp_path / "typo")("backup", archive, status=2).stderr
    assert "own files" in frontlist("backup", frontlist.home / "frontlist.db", status=2).stderr
    assert "cannot be written" in frontlist("backup", tmp_path / "absent" / "a.zip", status=2).stderr


@pytest.mark.parametrize(("statement", "words"), [(NEWER, "newer Frontlist"), ("create table t(a)", "another program")])
def test_a_newer_or_foreign_database_is_refused_untouched(frontlist, statement, words):
    if statement == NEWER:
        stock(frontlist, "Tides")
    sql(frontlist.home / "frontlist.db", statement)
    before = contents(frontlist.home)
    assert words in frontlist("search", status=1).stderr
    assert contents(frontlist.home) == before


def test_an_upgrade_backs_up_first_and_that_backup_restores(frontlist, tmp_path):
    with closing(sqlite_utils.Database(frontlist.home / "frontlist.db")) as old:
        MIGRATIONS.apply(old, stop_before="003_merging")
    sql(frontlist.home / "frontlist.db", "insert into sites (id, enabled) values ('duke', 1)")
    frontlist("search")
    frontlist("search")
    (kept,) = (frontlist.home / "backups").iterdir()
    assert len(sql(zipfile.ZipFile(kept).extract("frontlist.db", tmp_path), "select * from _sqlite_migrations")) == 2
    other = Product(tmp_path / "other")
    other("restore", kept)
    assert sql(other.home / "frontlist.db", "select id, enabled from sites") == [("duke", 1)]


def test_a_new_home_needs_no_backup(frontlist):
    frontlist("search")
    assert not (frontlist.home / "backups").exists()
