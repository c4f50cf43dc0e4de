"""A search in the index, answered with whole books from the database."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from mediator.book import Book
from mediator.search.engines import Engines
from mediator.search.index import Hits, IndexUnusableError, Search
from mediator.search.indexer import Indexer
from mediator.store import books
from mediator.store.database import Database

_WAIT_FOR_WORKER_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Results:
    books: list[Book]
    total: int
    works: int
    facets: dict[str, list[tuple[str, int]]]
    formats: dict[int, list[Book]]  # where works were folded, all the books of each


class Finder:
    """With `has_worker`, it never writes the index: it leaves that to the worker, and waits a little."""

    def __init__(self, db: Database, engines: Engines, indexer: Indexer, has_worker: bool) -> None:
        self._db = db
        self._engines = engines
        self._indexer = indexer
        self._has_worker = has_worker

    def search(self, search: Search) -> Results:
        hits = self.hits(search)
        with self._db.transaction(write=False):
            found = books.load(self._db, hits.ids)
            formats = books.of_works(self._db, [book.work for book in found]) if search.fold_works else {}
        return Results(found, hits.total, hits.works, hits.facets, formats)

    def stream(self, search: Search) -> Iterator[Book]:
        return books.stream(self._db, self.hits(search).ids)

    def hits(self, search: Search) -> Hits:
        if not self._has_worker and self._indexer.is_behind():
            self._indexer.catch_up()
        try:
            return self._ask(search)
        except IndexUnusableError:
            if not books.count(self._db):
                return Hits([], 0, 0, {})
        self._have_mended()
        try:
            return self._ask(search)
        except IndexUnusableError as error:
            raise self._indexer.last_failure() or error from None

    def _ask(self, search: Search) -> Hits:
        try:
            return self._engines.current().search(search)
        except IndexUnusableError:
            return self._engines.current().search(search)  # a rebuild may just have deleted the index that was asked

    def _have_mended(self) -> None:
        if not self._indexer.is_behind():
            self._indexer.report_damage()
        if self._has_worker:
            deadline = time.monotonic() + _WAIT_FOR_WORKER_SECONDS
            while self._indexer.needs_work() and time.monotonic() < deadline:
                time.sleep(0.2)
        else:
            self._indexer.catch_up()
