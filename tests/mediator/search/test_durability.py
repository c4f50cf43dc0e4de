"""The embedded index: commits, crashes, damage, and reading while another process writes."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mediator.search.embedded import manifest, whoosh_index
from mediator.search.embedded.compaction import MOST_SEGMENTS, segments_to_merge
from mediator.search.embedded.whoosh_index import WhooshIndex
from mediator.search.index import IndexUnusableError
from tests.mediator.search.books import book, search
from wrappers.errors import FrontlistError

ROOT = Path(__file__).parents[3]
WRITER = """
import itertools, pathlib, sys
from mediator.search.embedded.whoosh_index import WhooshIndex
from tests.mediator.search.books import book

index = WhooshIndex(pathlib.Path(sys.argv[1]))
for turn in itertools.count():
    if turn % 25 == 24:
        index.rebuild([book(number, "Common") for number in range(20)], str(turn))
    else:
        index.apply([book(turn % 20, f"Common {turn}")], [], str(turn))
    print(turn, flush=True)
"""


@pytest.fixture
def index_of(tmp_path):
    def build(*books):
        index = WhooshIndex(tmp_path / "index")
        index.rebuild(books, "built")
        return index

    return build


def segment_of(folder):
    return next(folder.glob("*.segment"))


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


DAMAGE = {
    "no folder": shutil.rmtree,
    "no segment": lambda folder: segment_of(folder).unlink(),
    "cut segment": lambda folder: segment_of(folder).write_bytes(segment_of(folder).read_bytes()[:99]),
    "altered segment": lambda folder: flip_a_byte(segment_of(folder)),
    "empty manifest": lambda folder: (folder / "manifest").write_bytes(b""),
    "altered manifest": lambda folder: flip_a_byte(folder / "manifest"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_reported_and_a_rebuild_mends_it(index_of, tmp_path, damage):
    writer = index_of(book(1, "Old"))
    DAMAGE[damage](tmp_path / "index")
    reader = WhooshIndex(tmp_path / "index")
    assert reader.position() is None
    for use in (lambda: search(reader), lambda: reader.suggest("odl"), lambda: reader.apply([], [], "2")):
        with pytest.raises(IndexUnusableError):
            use()
    writer.rebuild([book(2, "New")], "2")
    assert (reader.position(), search(reader).ids) == ("2", [2])


def test_an_open_index_notices_that_a_segment_was_cut(index_of, tmp_path):
    index = index_of(book(1, "Old"))
    assert index.position() == "built"
    DAMAGE["cut segment"](tmp_path / "index")
    assert index.position() is None


def test_an_index_of_another_version_has_no_position(index_of, monkeypatch):
    index = index_of(book(1, "Old"))
    monkeypatch.setattr(manifest, "VERSION", manifest.VERSION + 1)
    assert index.position() is None


def test_an_empty_index_answers(index_of):
    index = index_of()
    assert (index.position(), search(index, "a -b").total, index.suggest("word")) == ("built", 0, None)


def test_a_folder_that_cannot_be_made_is_an_expected_failure(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FrontlistError, match="cannot be written"):
        WhooshIndex(tmp_path / "file" / "index").rebuild([], "1")


def test_a_rebuild_shows_nothing_until_it_is_done(index_of, tmp_path, monkeypatch):
    monkeypatch.setattr(whoosh_index, "_BOOKS_PER_SEGMENT", 2)
    index = index_of(book(99, "Old"))

    def books():
        for number in range(30):
            assert search(WhooshIndex(tmp_path / "index")).ids == [99]
            yield book(number, "New")

    index.rebuild(books(), "2")
    assert search(index, "new").total == search(index).total == 30


def test_segments_stay_few(index_of, tmp_path):
    index = index_of()
    for number in range(40):
        index.apply([book(number, "Another")], [], str(number))
        assert len(list((tmp_path / "index").glob("*.segment"))) <= MOST_SEGMENTS
    assert search(index, "another").total == 40


def test_large_segments_are_not_merged_again_until_half_is_deleted():
    sizes = {f"large {number}": (60_000, 10) for number in range(20)} | {"worn": (60_000, 70_000), "small": (5, 0)}
    assert segments_to_merge(sizes) == [["worn"]]


def test_a_word_in_thousands_of_books_finds_them_all(index_of):
    index = index_of(*(book(number, "Common word") for number in range(4200)))
    assert search(index, '"common word"', sort="title", offset=4199).ids == [4199]


def test_searches_go_on_while_a_writer_commits_merges_and_is_killed(index_of, tmp_path):
    index = index_of(*(book(number, "Common") for number in range(20)))
    command = [sys.executable, "-c", WRITER, tmp_path / "index"]

    def totals(writer):
        seen = {search(index, "common").total}
        while writer.poll() is None:
            seen.add(search(index, "common").total)
        return seen

    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as writer, ThreadPoolExecutor() as pool:
        try:
            readers = [pool.submit(totals, writer) for _ in range(3)]
            for _ in range(60):
                committed = int(writer.stdout.readline())
                assert int(index.position()) >= committed
        finally:
            writer.kill()
        assert [reader.result() for reader in readers] == [{20}] * 3
    survivor = WhooshIndex(tmp_path / "index")
    survivor.apply([book(20, "Common")], [], "after")
    assert search(survivor, "common").total == 21


def test_a_writer_that_stops_before_its_commit_changes_nothing(index_of, tmp_path, monkeypatch):
    index = index_of(book(1, "Kept"))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            index.apply([book(2, "Lost")], [1], "2")
    assert (index.position(), search(index).ids) == ("built", [1])
    index.apply([], [], "3")
    assert len(list((tmp_path / "index").iterdir())) == 2


def test_compiling_whoosh_shows_no_warning(tmp_path):
    code = (
        "import pathlib, sys; from mediator.search.embedded.whoosh_index import WhooshIndex;"
        "from tests.mediator.search.books import book, search; index = WhooshIndex(pathlib.Path(sys.argv[1]));"
        "index.rebuild([book(1, 'A')], '1'); print(search(index, 'a').ids)"
    )
    command = [sys.executable, "-B", "-X", f"pycache_prefix={tmp_path / 'none'}", "-c", code, tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert (done.stdout.strip(), done.stderr) == ("[1]", "")
