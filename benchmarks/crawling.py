"""`frontlist extract` and `crawl` of a real site of 1,000 books over loopback, beside Scrapy; and the crawl after that.

python -m benchmarks.crawling
"""

import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.catalogues import CORPUS
from benchmarks.costs import Cost, by_turns, cost_of
from benchmarks.homes import frontlist
from benchmarks.report import Row, print_rows
from benchmarks.static_site import requests_so_far, static_sites
from wrappers.schema.text import clean

_SITE = CORPUS / "books.toscrape.com"
_SCRAPERS = Path(__file__).with_name("toscrape")
_BOOKS = 1000
_ROUNDS = 5
_FIELDS = ("link", "title", "price", "cover", "id", "subject", "availability", "description")


@dataclass(frozen=True)
class _Contenders:
    """Each leaves its books in a file named after it."""

    url: str
    folder: Path

    def extract(self) -> Cost:
        return cost_of(
            self._frontlist("extract", self._config(self.folder), "--format", "jsonl"), self._file("extract")
        )

    def first_crawl(self) -> Cost:
        shutil.rmtree(self.folder / "home", ignore_errors=True)
        self._config(self.folder / "home" / "site_configs")
        return self.crawl()

    def crawl(self) -> Cost:
        return cost_of(self._frontlist("crawl"))

    def scrapy(self) -> Cost:
        spider = ["runspider", _SCRAPERS / "spider.py", "--nolog", "-a", f"site={self.url}"]
        return cost_of([sys.executable, "-m", "scrapy", *spider, "-O", self._file("scrapy")])

    def bare(self) -> Cost:
        return cost_of([sys.executable, _SCRAPERS / "bare.py", self.url], self._file("bare"))

    def check_same_books(self) -> None:
        cost_of(self._frontlist("export", "--format", "jsonl"), self._file("crawl"))
        expected = sorted(map(_values, self._read("scrapy")))
        assert len({book[0] for book in expected}) == _BOOKS
        found = {
            "extract": map(_as_scraped, self._read("extract")),
            "crawl": (_as_scraped(book | listing) for book in self._read("crawl") for listing in book["listings"]),
            "bare": self._read("bare"),
        }
        for name, books in found.items():
            assert sorted(map(_values, books)) == expected, f"{name} and Scrapy found different books"

    def _frontlist(self, *arguments: object) -> list[str]:
        return frontlist(self.folder / "home", *arguments)

    def _config(self, folder: Path) -> Path:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "toscrape.xml"
        path.write_text((_SCRAPERS / "config.xml").read_text().replace("https://books.toscrape.com", self.url))
        return path

    def _file(self, name: str) -> Path:
        return self.folder / f"{name}.jsonl"

    def _read(self, name: str) -> list[dict]:
        return [json.loads(line) for line in self._file(name).read_bytes().splitlines()]


def _as_scraped(listing: dict) -> dict:
    return listing | {"price": f"£{listing['price']['amount']}", "subject": "".join(listing["subjects"])}


def _values(book: dict) -> list[str]:
    return [clean(book.get(name) or "") for name in _FIELDS]


def run() -> list[Row]:
    if not _SITE.is_dir():
        sys.exit(f"{_SITE} is absent. Set FRONTLIST_CORPUS to the corpus's folder.")
    with tempfile.TemporaryDirectory() as folder, static_sites(_SITE) as (url,):
        each = _Contenders(url, Path(folder))
        counts = [requests_so_far(url)]
        for job in (each.first_crawl, each.crawl):
            job()
            counts.append(requests_so_far(url))
        extract, crawl, scrapy, bare = by_turns(_ROUNDS, each.extract, each.first_crawl, each.scrapy, each.bare)
        each.check_same_books()
    return [
        Row("Extract 1,000 books", "Scrapy", extract.seconds, scrapy.seconds, target=1 / 2.5),
        Row("Extract 1,000 books, CPU time", "Scrapy", extract.cpu_seconds, scrapy.cpu_seconds),
        Row("Extract 1,000 books, peak memory", "Scrapy", extract.megabytes, scrapy.megabytes, "MB", target=1),
        Row("Extract 1,000 books", "aiohttp and lxml alone", extract.seconds, bare.seconds),
        Row("Crawl, merge and index them", "Scrapy, to a file", crawl.seconds, scrapy.seconds, target=1),
        Row("Crawl, merge and index them, CPU time", "Scrapy, to a file", crawl.cpu_seconds, scrapy.cpu_seconds),
        Row("Requests of a re-crawl", "The first crawl", counts[2] - counts[1], counts[1] - counts[0], "", target=0.1),
    ]


if __name__ == "__main__":
    print_rows(run())
