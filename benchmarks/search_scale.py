"""How one index copes with a large catalogue. The books go straight in, with no database or web server around it.

python -m benchmarks.search_scale BOOKS [OPENSEARCH_URL]
"""

import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.catalogues import as_books, grown
from benchmarks.queries import milliseconds, percentiles, workload
from mediator.search.cluster.address import parse_address
from mediator.search.embedded.whoosh_index import WhooshIndex
from mediator.search.index import Index, Search
from mediator.search.query import parse_query

_QUERIES_OF_EACH_KIND = 20
_BOOKS_DRAWN_FROM = 10_000


def main(size: int, url: str = "embedded") -> None:
    with tempfile.TemporaryDirectory() as folder, closing(_open(url, Path(folder))) as index:
        try:
            started, processor_started = time.perf_counter(), time.process_time()
            index.rebuild(as_books(grown(size)), "built")
            seconds, processor = time.perf_counter() - started, time.process_time() - processor_started
            print(f"{size:,} books indexed in {seconds:,.0f} s, with {processor:,.0f} s of this process's CPU")
            measure(index)
        finally:
            index.discard()


def measure(index: Index) -> None:
    absent_ids = count(-1, -1)

    def ask(fold_works: bool, query: str) -> None:
        # Hiding a book that is not there makes each search new, so that a cluster cannot answer from its cache.
        index.search(Search(parse_query(query), fold_works=fold_works, exclude=frozenset({next(absent_ids)})))

    queries = workload(list(grown(_BOOKS_DRAWN_FROM)), _QUERIES_OF_EACH_KIND)
    ways = {"counting books": partial(ask, False), "counting works": partial(ask, True)}
    cases = [(f"{kind}, {name}", way, texts) for kind, texts in queries.items() for name, way in ways.items()]
    half_typed = [text[:-1] for text in queries["two words"] + queries["Chinese"]]
    for label, way, texts in [*cases, ("completion", partial(index.complete, limit=8), half_typed)]:
        way("warm up")
        times = percentiles([milliseconds(way, text) for text in texts])
        print(f"{label}: p50 {times['p50']:,.0f} ms, p95 {times['p95']:,.0f} ms", flush=True)


def _open(url: str, folder: Path) -> Index:
    if not (address := parse_address(url)):
        return WhooshIndex(folder / "index")
    from mediator.search.cluster.opensearch_index import OpenSearchIndex

    return OpenSearchIndex(address, "benchmark")


if __name__ == "__main__":
    main(int(sys.argv[1]), *sys.argv[2:])
