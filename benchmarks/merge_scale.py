"""Whether importing and matching cost the same per listing in a small catalogue and a large one. In CPU time.

python -m benchmarks.merge_scale
"""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.catalogues import Record, grown, write_records
from benchmarks.costs import Cost
from benchmarks.import_speed import cost_of_import
from benchmarks.report import Row, print_rows
from mediator.home import Home
from mediator.importing import FileImport
from mediator.regroup.upkeep import settle
from mediator.store.database import Database
from wrappers.imports.catalogue_file import CatalogueFile
from wrappers.schema.types import Conventions

_SMALL, _LARGE = 10_000, 100_000
_NEWCOMERS = 1_000


def _newcomers(with_isbn: bool) -> Iterator[Record]:
    """Half are books that the catalogue has."""
    half = _NEWCOMERS // 2
    known = list(grown(_NEWCOMERS))[half * with_isbn :][:half]
    for record in (*known, *grown(half, seed=1 + with_isbn)):
        yield record | {"source": f"newcomer-{with_isbn}", "isbn": record["isbn"] if with_isbn else ""}


def _milliseconds_each(home: Path, records: Path) -> float:
    """To parse, store, match and fuse."""
    with closing(Database(Home.open(home))) as db:
        started = time.process_time()
        FileImport(CatalogueFile(records, None), "", Conventions(), print).run(db, datetime.now(UTC))
        settle(db)
        return 1000 * (time.process_time() - started) / _NEWCOMERS


def _measure(size: int) -> tuple[Cost, list[float]]:
    with tempfile.TemporaryDirectory() as folder:
        home, path = Path(folder, "home"), Path(folder, "books.jsonl")
        cost = cost_of_import(home, write_records(grown(size), path))
        return cost, [_milliseconds_each(home, write_records(_newcomers(isbn), path)) for isbn in (True, False)]


def run() -> list[Row]:
    # The large one goes first, so that warm caches cannot flatter it.
    (large, large_each), (small, small_each) = _measure(_LARGE), _measure(_SMALL)
    peer = f"Itself, at {_SMALL:,}"
    return [
        Row(f"Import {_LARGE:,} books", peer, large.cpu_seconds, small.cpu_seconds, target=12),
        Row(f"Import {_LARGE:,} books, peak memory", "The limit", large.megabytes, 500, "MB", target=1),
        Row(f"A new listing with an ISBN, among {_LARGE:,}", peer, large_each[0], small_each[0], "ms"),
        Row(f"A new listing without one, among {_LARGE:,}", peer, large_each[1], small_each[1], "ms"),
    ]


if __name__ == "__main__":
    print_rows(run())
