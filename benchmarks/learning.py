"""Rules learned from one and two marked records, beside autoscraper's, on the corpus of real pages.

python -m benchmarks.learning [FOLDER...]
"""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean, median

from autoscraper import AutoScraper  # type: ignore[import-untyped]

from benchmarks.catalogues import CORPUS
from benchmarks.report import Row, print_rows
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.examples import Example
from wrappers.learn.kinds import letters
from wrappers.learn.learner import learn

_FOLDERS = ("list-pages", "book-pages", "other-pages")
_FEWEST_RECORDS = 4
_MOST_PAGES = 10

Fields = dict[str, list[str]]
Reader = Callable[[Page], list[Fields]]
Truth = list[tuple[Page, Fields]]


@dataclass(frozen=True)
class _Result:
    f1: float
    seconds: float


def _truth(case: Path) -> Truth:
    @cache
    def page(name: str, url: str) -> Page:
        return Page.decode(url, (case / name).read_bytes(), name=name)

    rows = [json.loads(line) for line in (case / "truth.jsonl").read_text("utf-8").split("\n") if line]
    names = list(dict.fromkeys(row["page"] for row in rows))[:_MOST_PAGES]
    return [(page(row["page"], row.get("url", "")), row["fields"]) for row in rows if row["page"] in names]


def _ours(marked: Truth, single: bool) -> Reader:
    # Fresh pages, so that parsing is timed for both.
    pages = {page: Page(page.url, page.text) for page, _ in marked}
    rules = learn([Example(pages[page], fields) for page, fields in marked], single=single).rules
    return lambda page: [
        {name: list(map(str, values)) for name, values in record.items()} for record in extract(rules, page).records
    ]


def _theirs(marked: Truth, single: bool) -> Reader:
    scraper = AutoScraper()
    for page, fields in marked:
        scraper.build(url=page.url, html=page.text, wanted_dict=fields, update=True)
    return lambda page: [scraper.get_result_similar(url=page.url, html=page.text, group_by_alias=True, unique=False)]


def _values(page: Page, records: list[Fields]) -> Iterator[tuple[str, str, str]]:
    """The peer gives columns and not records, so a value counts once a page, whichever record it is in."""
    pairs = ((name, value) for record in records for name, values in record.items() for value in values)
    yield from {(page.name, name, page.resolve(value) if name == "link" else letters(value)) for name, value in pairs}


def _measure(teach: Callable[[Truth, bool], Reader], truth: Truth, marks: int) -> _Result:
    pages = list(dict.fromkeys(page for page, _ in truth))
    first = max(truth, key=lambda record: len(record[1]))
    last = max((record for record in reversed(truth) if record is not first), key=lambda record: len(record[1]))
    marked = [first, last][:marks]
    start = time.process_time()
    read = teach(marked, len(pages) == len(truth))
    seconds = time.process_time() - start
    given, wanted = ({value for page, fields in rows for value in _values(page, [fields])} for rows in (marked, truth))
    found = {value for page in pages for value in _values(page, read(page))} - given
    return _Result(2 * len(found & wanted) / (len(found) + len(wanted - given)), seconds)


def run(*folders: str) -> list[Row]:
    return list(_rows(folders or _FOLDERS))


def _rows(folders: Sequence[str]) -> Iterator[Row]:
    for folder in folders:
        cases = [truth for case in sorted((CORPUS / folder).iterdir()) if len(truth := _truth(case)) >= _FEWEST_RECORDS]
        for marks in (1, 2):
            results = [[_measure(teach, truth, marks) for truth in cases] for teach in (_ours, _theirs)]
            ours, theirs = (mean(result.f1 for result in each) for each in results)
            assert theirs, "autoscraper found nothing. It needs a Beautiful Soup older than 4.13."
            yield Row(f"{folder}, {marks} marked: mean F1", "autoscraper", ours, theirs, "", higher_is_better=True)
            ours, theirs = (median(result.seconds for result in each) for each in results)
            yield Row(f"{folder}, {marks} marked: median time to learn", "autoscraper", ours, theirs)


if __name__ == "__main__":
    print_rows(run(*sys.argv[1:]))
