"""Homes to measure, and the servers that answer from them."""

import atexit
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.catalogues import as_books, grown
from mediator.book import Book
from mediator.home import Home
from mediator.store import books, listings
from mediator.store.database import Database


def frontlist(home: Path, *arguments: object) -> list[str]:
    """The command line."""
    return [sys.executable, "-m", "frontlist", "--home", str(home), *map(str, arguments)]


def stock(home: Path, catalogue: Iterable[Book]) -> None:
    """Stores and indexes the books as they are, so that a peer can be given the very same ones."""
    with closing(Database(Home.open(home))) as db, db.transaction():
        works = 0
        for book in catalogue:
            while works < book.work:
                works = books.new_work(db)
            rows = [listings.insert(db, listings.Draft.of(each), book.first_seen, True) for each in book.listings]
            listings.assign(db, rows, books.save(db, book))
    subprocess.run(frontlist(home, "reindex", "--index-url", "embedded"), check=True, stdout=subprocess.DEVNULL)


def copy_of_stocked_home(size: int, destination: Path) -> Path:
    """It holds `grown(size)`, which is stored only once in a run."""
    return shutil.copytree(_stocked_home(size), destination)


@cache
def _stocked_home(size: int) -> Path:
    home = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, home)
    stock(home, as_books(grown(size)))
    return home


def api_path(query: str) -> str:
    return f"/api/v1/books?{urlencode({'q': query})}"


@contextmanager
def asking(url: str, path_for: Callable[[str], str]) -> Iterator[Callable[[str], Any]]:
    """A function from a query to the server's JSON, over one connection."""

    def ask(query: str) -> Any:
        connection.request("GET", path_for(query))
        reply = connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"{url} answered {query!r} with {reply.status}: {reply.read()[:300]!r}")
        return json.load(reply)

    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        yield ask


@contextmanager
def running(command: list[str], **options: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(home: Path) -> Iterator[str]:
    """The address of `frontlist serve`."""
    command = frontlist(home, "serve", "--port", 0)
    with tempfile.TemporaryFile() as log, running(command, stdout=subprocess.PIPE, stderr=log) as server:
        if not (line := next((line for line in server.stdout if line.startswith("Frontlist is at")), None)):
            log.seek(0)
            sys.exit(f"The server did not start:\n{log.read().decode(errors='replace')}")
        yield line.split()[3].rstrip("/")
