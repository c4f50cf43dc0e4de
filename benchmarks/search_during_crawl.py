"""The searches of `search_speed` while a crawl stores, merges and indexes as fast as it can, beside the same when idle.

python -m benchmarks.search_during_crawl
"""

import subprocess
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from pathlib import Path

from benchmarks.catalogues import grown
from benchmarks.homes import api_path, asking, copy_of_stocked_home, frontlist, running, serving
from benchmarks.queries import milliseconds, percentiles, workload
from benchmarks.report import Row, print_rows
from benchmarks.search_speed import BOOKS, QUERIES_OF_EACH_KIND

_ROUNDS = 3  # of idling and crawling by turns, so that whatever else the machine does falls on both
_PAGES_PER_CRAWL = 100
_BOOKS_PER_PAGE = 50
_FIELDS = ("title", "author", "isbn", "publisher", "published", "price", "subject", "format", "description")


def run() -> list[Row]:
    by_kind = workload(list(grown(BOOKS)), QUERIES_OF_EACH_KIND)
    queries = [pair for texts in zip(*by_kind.values(), strict=True) for pair in zip(by_kind, texts, strict=True)]
    idle, busy = defaultdict(list), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, _serving_files(Path(folder)) as site:
        home = copy_of_stocked_home(BOOKS, Path(folder, "home"))
        with serving(home) as url, asking(url, api_path) as ask:
            for turn in range(1, _ROUNDS + 1):
                config = _write_site(Path(folder), site, turn)
                expected = ask("")["total"] + _PAGES_PER_CRAWL * _BOOKS_PER_PAGE
                for kind, text in queries:
                    idle[kind].append(milliseconds(ask, text))
                (home / "site_configs" / f"press-{turn}.xml").write_text(config)
                for kind, text in _until_crawled(cycle(queries), home, f"press-{turn}"):
                    busy[kind].append(milliseconds(ask, text))
                assert ask("")["total"] == expected
    return [
        Row(f"Search during a crawl, {kind}, p95", "when idle", _p95(busy[kind]), _p95(idle[kind]), "ms", target=2)
        for kind in by_kind
    ]


def _p95(times: list[float]) -> float:
    return percentiles(times)["p95"]


def _until_crawled(queries: Iterator[tuple[str, str]], home: Path, site: str) -> Iterator[tuple[str, str]]:
    with running(frontlist(home, "crawl", site), stdout=subprocess.DEVNULL) as crawl:
        while crawl.poll() is None:
            yield next(queries)


def _write_site(folder: Path, url: str, seed: int) -> str:
    """Returns its config, which is switched off so that the server leaves the crawling to us."""
    records = grown(_PAGES_PER_CRAWL * _BOOKS_PER_PAGE, seed)
    for page in range(1, _PAGES_PER_CRAWL + 1):
        items = (
            "<li>" + "".join(f'<p class="{name}">{escape(record.get(name, ""))}</p>' for name in _FIELDS)
            for record in islice(records, _BOOKS_PER_PAGE)
        )
        (folder / f"{seed}-{page}.html").write_text(f'<meta charset="utf-8"><ul>{"".join(items)}</ul>', "utf-8")
    fields = "".join(f'<field name="{name}" css=".{name}"/>' for name in _FIELDS)
    return (
        f'<config enabled="false"><url>{url}/{seed}-{{page}}.html</url><beginPage>1</beginPage>'
        f'<endPage>{_PAGES_PER_CRAWL}</endPage><record css="li">{fields}</record><fetch delay="0"/></config>'
    )


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def _serving_files(folder: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


if __name__ == "__main__":
    print_rows(run())
