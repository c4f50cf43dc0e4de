"""Whatever stops a command, the next one needs no clean-up."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.conftest import lacking
from tests.support import killer
from tests.support.fake_site import hang
from tests.support.product import Product, eventually
from tests.support.shelves import book, shelf

KILLS_PER_JOB = 25


@pytest.fixture(scope="module")
def doomed():
    """Runs a command with a moment of death, or with a largest file size."""
    if not hasattr(os, "fork"):
        lacking("this system cannot fork")
    with subprocess.Popen([sys.executable, "-P", killer.__file__], stdin=-1, stdout=-1, text=True) as process:

        def run(product, *arguments, **fault):
            order = {"arguments": ["--home", str(product.home), *map(str, arguments)], **fault}
            print(json.dumps(order), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield run


@pytest.fixture(params=["crawl", "import", "repair", "migration"])
def job(request, frontlist, site, tmp_path):
    """The arguments of a command, for a home that has books already. Each job also merges and indexes."""
    site["/1"], site["/2"] = shelf(*map(book, range(6))), shelf(*map(book, range(6, 12)))
    frontlist.add_site("press", site.url + "/{page}")
    frontlist("crawl")
    if request.param == "import":
        rows = (f"{facts['title']},{facts['author']},{facts['published']}" for facts in map(book, range(6, 24)))
        (tmp_path / "shop.csv").write_text("\n".join(["title,author,published", *rows]))
        return "import", tmp_path / "shop.csv"
    if request.param == "migration":
        forget_a_migration(frontlist)
    site["/1"], site["/3"] = shelf(*(book(number, price="£9") for number in range(6))), shelf(*map(book, range(12, 18)))
    if request.param == "repair":
        site.pages = {path: page.replace('"book"', '"card"') for path, page in site.pages.items()}
    return ("crawl",)


def forget_a_migration(frontlist):
    """As if the home were of a version without the selector's lists."""
    step = max(Path(killer.__file__).parents[2].glob("mediator/store/migrations/*_selection.sql"))
    with closing(sqlite3.connect(frontlist.home / "frontlist.db")) as db, db:
        for kind, name in db.execute("select type, name from sqlite_master").fetchall():
            if f"create {kind} {name} " in step.read_text().replace("\n", " "):
                db.execute(f"drop {kind} if exists {name}")
        db.execute("delete from _sqlite_migrations where name = ?", [step.stem])


def copy_of(frontlist, name):
    return Product(shutil.copytree(frontlist.home, frontlist.home.with_name(str(name))))


def contents(books):
    return sorted(
        (book["title"], json.dumps(book["listings"][0].get("price")), len(book["listings"])) for book in books
    )


def assert_whole(product, earlier):
    found = product.books()
    assert {(book["id"], book["title"]) for book in found} >= {(book["id"], book["title"]) for book in earlier}
    with closing(sqlite3.connect(product.home / "frontlist.db")) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]
        assert [int(book["id"]) for book in found] == [row[0] for row in db.execute("select id from books order by 1")]
    assert product.books("title:salt") == [book for book in found if "Salt" in book["title"]]


def survive(frontlist, job, doomed, faults_for):
    earlier, undisturbed = copy_of(frontlist, "before").books(), copy_of(frontlist, "undisturbed")
    whole_run = doomed(undisturbed, *job)
    assert whole_run["status"] == 0
    expected, statuses = contents(undisturbed.books()), []
    for number, fault in enumerate(faults_for(whole_run["moments"])):
        product = copy_of(frontlist, number)
        statuses.append(doomed(product, *job, **fault)["status"])
        assert_whole(product, earlier)
        product(*job)
        assert contents(product.books()) == expected, fault
    return statuses


def test_a_kill_at_any_moment(frontlist, job, doomed):
    def kills(moments):
        return [{"moment": moment} for moment in Random(1).sample(range(1, moments), KILLS_PER_JOB)]

    assert survive(frontlist, job, doomed, kills).count("killed") >= KILLS_PER_JOB - 2  # threads shift the last few


def test_a_disk_that_fills_up(frontlist, job, doomed):
    sizes = (0, 20_000, 70_000, 200_000)
    statuses = survive(frontlist, job, doomed, lambda _: [{"largest_file": size} for size in sizes])
    assert statuses[0] == 1
    assert set(statuses) <= {0, 1}


@pytest.mark.parametrize("command", [["crawl"], ["serve", "--port", "0"]])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_cleanly(frontlist, site, command, number):
    site["/1"], site["/2"] = shelf("A"), hang
    frontlist.add_site("press", site.url + "/{page}")
    with subprocess.Popen([*frontlist.command, *command], stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: "/2" in site.paths and frontlist.titles())
            process.send_signal(number)
            assert "Traceback" not in process.communicate(timeout=20)[1]  # the request itself would hang for 30 s
        finally:
            process.kill()
    site["/2"] = shelf("B")
    frontlist("crawl", "--due")
    assert frontlist.titles() == ["A", "B"]


def test_a_crawl_from_the_command_line_while_the_server_runs(frontlist, site):
    site["/"] = shelf("A")
    frontlist.add_site("press", site.url)
    frontlist("crawl")
    with frontlist.serving() as server:
        site["/"] = shelf(*map(book, range(30)))
        with subprocess.Popen([*frontlist.command, "crawl"]) as crawler:
            totals = set()
            while crawler.poll() is None:
                totals.add(server.json("/api/v1/books")["total"])
        assert (crawler.returncode, server.json("/api/v1/books")["total"]) == (0, 31)
        assert totals <= {1, 31}
