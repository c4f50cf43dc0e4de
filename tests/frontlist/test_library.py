import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import threading
import typing
from pathlib import Path

import pytest

import frontlist as library
from frontlist.library.catalogue import Sort
from mediator.search.index import SORTS
from tests.support.fake_site import hang
from tests.support.product import eventually
from tests.support.shelves import shelf

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
PAGE = shelf(
    {"title": "Tides", "author": "Ann Reed", "price": "£12.99", "link": "/books/tides"},
    {"title": "Moths of the North", "author": "Bob Stone", "price": "£20.00", "link": "/books/moths"},
    {"title": "Salt Roads", "author": "Ann Reed", "price": "£9.50", "link": "/books/salt"},
)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("new.html").write_text(f'<meta charset="utf-8">{PAGE}', encoding="utf-8")
    return "new.html"


@pytest.mark.parametrize("in_a_notebook", [False, True])
def test_the_manuals_examples_print_what_it_says(saved, site, capsys, in_a_notebook):
    site["/new"] = PAGE
    examples, names = re.findall(r"```python\n(.*?)```\n```\n(.*?)```", MANUAL, re.DOTALL), {}
    assert len(examples) == MANUAL.count("```python") > 0

    def run():
        for code, output in examples:
            exec(code.replace("https://press.example", site.url), names)
            assert capsys.readouterr().out == output

    async def cell():
        run()

    asyncio.run(cell()) if in_a_notebook else run()


def test_every_name_is_in_the_manual_and_no_other_is_offered():
    assert dir(library) == sorted(library.__all__)
    methods = [f"Catalogue.{name}(" for name in vars(library.Catalogue) if name[0] != "_" and name != "close"]
    assert all(f"`{name}" in MANUAL for name in [*library.__all__, *methods])
    assert all(getattr(library, name).__doc__ for name in library.__all__)
    assert not hasattr(library, "Wrapper")
    assert typing.get_args(Sort) == SORTS


def test_importing_loads_nothing_heavy():
    code = "import sys, frontlist; print(*{'aiohttp', 'lxml', 'mediator', 'wrappers'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_results_are_plain_data_of_the_declared_shape(frontlist, site, monkeypatch):
    site["/"] = PAGE
    config = frontlist.add_site("press", site.url)
    frontlist.add_site("gone", f"{site.url}/gone")
    monkeypatch.setenv("FRONTLIST_HOME", str(frontlist.home))
    with library.Catalogue() as catalogue:
        gone, press = catalogue.crawl()
        books = list(catalogue.search())
        assert [book["title"] for book in catalogue.search(sort="price", limit=1)] == ["Salt Roads"]
    assert ("404" in gone["error"], press["error"], press["found"]) == (True, None, 3)
    assert sorted(books, key=lambda book: int(book["id"])) == frontlist.books()
    listings = library.extract(config)
    assert listings == frontlist.lines("extract", config)
    for value, shape in ((press, library.Run), (books[0], library.Book), (listings[0], library.Listing)):
        assert json.loads(json.dumps(value)) == value
        assert set(value) == shape.__required_keys__


def test_raw_records_are_examples_to_learn_from(saved, caplog):
    library.learn([{"page": Path(saved), "fields": {"name": "Tides", "cost": "£12.99", "note": None}}], "first.xml")
    records = library.extract("first.xml", saved, raw=True)
    assert records[1] == {"page": saved, "fields": {"name": ["Moths of the North"], "cost": ["£20.00"]}}
    Path("marks.jsonl").write_text(json.dumps(records[1]))
    library.learn("marks.jsonl", "second.xml")
    assert library.extract("second.xml", saved, raw=True) == records
    Path("blank.html").write_text("<p>Closed</p>")
    assert library.extract("second.xml", "blank.html") == []
    assert "blank.html: no records" in caplog.text


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: library.Catalogue("new.html"), "cannot be used"),
        (lambda: library.Catalogue("home").crawl("nowhere"), "no site “nowhere”"),
        (lambda: library.Catalogue("home").search("x" * 1001), "1,001 characters"),
        (lambda: library.Catalogue("home").search(sort="best"), "not a valid sort"),
        (lambda: library.Catalogue("home").search(limit=-1), "not a valid limit"),
        (lambda: library.extract("new.html"), "new.html"),
        (lambda: library.learn([], "a.xml"), "no example"),
        (lambda: library.learn({"page": "new.html", "fields": {}}, "a.xml"), "Give a list"),
        (lambda: library.learn([{"page": "new.html", "fields": {"title": "Ebb"}}], "a.xml"), "example 1: the title"),
        (lambda: library.learn([{"page": "new.html", "fields": {"title": "Tides"}}], "new.html"), "one of the inputs"),
    ],
)
def test_failures_are_the_one_error(saved, call, words):
    with pytest.raises(library.Error, match=words):
        call()


@pytest.fixture
def interruptible():
    """A shell's background job starts with Ctrl-C ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.skipif(os.name == "nt", reason="a process cannot interrupt itself there")
def test_ctrl_c_stops_a_crawl_and_the_catalogue_goes_on_working(frontlist, site, interruptible):
    site["/"] = hang
    frontlist.add_site("press", site.url)
    main = threading.main_thread().ident
    threading.Thread(target=lambda: eventually(lambda: site.paths) and signal.pthread_kill(main, signal.SIGINT)).start()
    with library.Catalogue(frontlist.home) as catalogue:
        with pytest.raises(KeyboardInterrupt):
            catalogue.crawl()
        assert site.paths == ["/"]
        site["/"] = PAGE
        assert [run["found"] for run in catalogue.crawl()] == [3]
