"""Search with counts and facets over HTTP, beside Datasette with FTS5 on the same books.

python -m benchmarks.search_speed
"""

import tempfile
from pathlib import Path

from benchmarks import fts5
from benchmarks.catalogues import grown
from benchmarks.homes import api_path, asking, copy_of_stocked_home, serving
from benchmarks.queries import milliseconds, percentiles, workload
from benchmarks.report import Row, print_rows
from mediator.search.index import FACETS

BOOKS = 100_000
QUERIES_OF_EACH_KIND = 60


def run() -> list[Row]:
    records = list(grown(BOOKS))
    queries, rows = workload(records, QUERIES_OF_EACH_KIND), []
    with tempfile.TemporaryDirectory() as folder:
        home, database = copy_of_stocked_home(BOOKS, Path(folder, "home")), Path(folder, "books.db")
        fts5.build(database, records)
        with (
            serving(home) as our_url,
            fts5.datasette(database) as their_url,
            asking(our_url, api_path) as ours,
            asking(their_url, fts5.datasette_path) as theirs,
        ):
            _check_same_work(ours('"of the world"'), theirs('"of the world"'))  # which also warms both up
            for kind, texts in queries.items():
                # Turn about, so that whatever else the machine does falls on both.
                times = [(milliseconds(ours, text), milliseconds(theirs, text)) for text in texts]
                our_times, their_times = map(percentiles, zip(*times, strict=True))
                rows += [
                    Row(f"Search, {kind}, {name}", "Datasette", our_times[name], their_times[name], "ms", target=1)
                    for name in our_times
                ]
    return rows


def _check_same_work(ours: dict, theirs: dict) -> None:
    """Frontlist finds a few more, since it matches plurals."""
    assert ours["total"] >= theirs["filtered_table_rows_count"] > 0.9 * ours["total"]
    assert len(ours["books"]) == len(theirs["rows"])
    assert set(ours["facets"]) == set(theirs["facet_results"]) == set(FACETS)


if __name__ == "__main__":
    print_rows(run())
