"""A live search of 50 slow sites through the API, beside the slowest of them asked alone.

python -m benchmarks.live_search
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from html import escape
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlsplit

from benchmarks.catalogues import grown
from benchmarks.homes import asking, frontlist, serving
from benchmarks.report import Row, print_rows
from benchmarks.static_site import static_sites

_SITES = 50
_DELAYS = [0.2 + 0.8 * number / (_SITES - 1) for number in range(_SITES)]
_BOOKS_PER_ANSWER = 10
_BOOKS_IN_ALL = 250  # so that many are offered by several sites, and must be merged
_ROUNDS = 5
_PAUSE_SECONDS = 1.1  # longer than the pace that Frontlist keeps at a host
_FIELDS = ("title", "author", "isbn", "publisher", "published", "price")


def run() -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        pages, home = Path(folder, "pages"), Path(folder, "home")
        _write_pages(pages)
        with static_sites(pages, _DELAYS) as urls:
            _write_configs(home / "site_configs", urls)
            subprocess.run(frontlist(home, "crawl"), check=True, stdout=subprocess.DEVNULL)
            with serving(home) as url, asking(url, str) as ask:
                times = [(_seconds_for_all(ask), _seconds_alone(urls[-1])) for _ in range(1 + _ROUNDS)]
    first, *later = times
    return [
        Row(f"Live search of {_SITES} sites", "The slowest site", *map(median, zip(*later, strict=True)), target=1.2),
        Row("The same, while robots.txt is yet to be read", "The slowest site", *first),
    ]


def _write_pages(folder: Path) -> None:
    folder.mkdir()
    books, chance = list(grown(_BOOKS_IN_ALL)), Random(0)
    for number in range(_SITES):
        items = [
            "<li>" + "".join(f'<p class="{name}">{escape(book[name])}</p>' for name in _FIELDS if name in book)
            for book in chance.sample(books, _BOOKS_PER_ANSWER)
        ]
        for name, shown in (("found", items), ("new", items[::2])):  # so half of each answer is stored already
            (folder / f"{name}-{number}.html").write_text(f'<meta charset="utf-8"><ul>{"".join(shown)}</ul>', "utf-8")


def _write_configs(folder: Path, urls: list[str]) -> None:
    folder.mkdir(parents=True)
    fields = "".join(f'<field name="{name}" css=".{name}"/>' for name in _FIELDS)
    for number, url in enumerate(urls):
        (folder / f"press-{number}.xml").write_text(
            f'<config><url>{url}/new-{number}.html</url><record css="li">{fields}</record>'
            f"<search><url>{url}/found-{number}.html?q={{query}}</url></search></config>"
        )


def _seconds_for_all(ask: Callable[[str], dict]) -> float:
    time.sleep(_PAUSE_SECONDS)
    started = time.perf_counter()
    answer = ask("/api/v1/live?q=anything")
    seconds = time.perf_counter() - started
    assert [site["found"] for site in answer["sites"]] == [_BOOKS_PER_ANSWER] * _SITES, answer["sites"]
    return seconds


def _seconds_alone(url: str) -> float:
    started = time.perf_counter()
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", "/found-0.html")
    connection.getresponse().read()
    connection.close()
    return time.perf_counter() - started


if __name__ == "__main__":
    print_rows(run())
