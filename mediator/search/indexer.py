"""Keeping the index in step with the database, which is the truth."""

import json
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import TypeAlias

from mediator.book import Book
from mediator.home import Home
from mediator.search.cluster.address import Address
from mediator.search.engines import Engines
from mediator.search.index import Index, IndexUnavailableError, IndexUnusableError
from mediator.store import books, index_queue
from mediator.store.database import Database

log = logging.getLogger(__name__)

Progress: TypeAlias = Callable[[Iterable[Book]], Iterable[Book]]  # passes the books on, and may watch them go by

_BATCH = 25_000
_REST_AFTER_FAILURE_SECONDS = 5


class Indexer:
    """Whoever holds the lock is the one writer. The index records how far along the queue it has got."""

    def __init__(self, home: Home, db: Database, engines: Engines) -> None:
        self._home = home
        self._db = db
        self._engines = engines
        self._damage_report = home.path / "index-damaged"
        self._failure_report = home.path / "index-failure"
        self._warning: str | None = None

    def is_behind(self) -> bool:
        return self._position(self._engines.current()) != index_queue.state(self._db).last

    def needs_work(self) -> bool:
        """Whether it is behind, and there is any use in trying now."""
        with suppress(FileNotFoundError):
            if 0 <= time.time() - self._failure_report.stat().st_mtime < _REST_AFTER_FAILURE_SECONDS:
                return False
        try:
            return self.is_behind()
        except IndexUnavailableError:
            return False

    def last_failure(self) -> IndexUnavailableError | None:
        """What kept the last writer, in any process, from catching up."""
        with suppress(FileNotFoundError, ValueError):
            cause, where, remedy = json.loads(self._failure_report.read_bytes())
            return IndexUnavailableError(cause, where=where, remedy=remedy)
        return None

    def report_damage(self) -> None:
        """For a reader that ran into damage which opening the index does not show."""
        self._damage_report.touch()

    def catch_up(self) -> None:
        """Where the cluster is unavailable it only warns, since the queue keeps the work."""
        try:
            if self.is_behind():
                with self._home.lock("index"):
                    self._update(self._engines.current())
        except IndexUnavailableError as error:
            self._failure_report.write_text(json.dumps([error.cause, error.where, error.remedy]))
            if error.cause != self._warning:
                log.warning("Warning: %s", error)
            self._warning = error.cause

    def rebuild(self, address: Address | None, progress: Progress = iter) -> None:
        """Builds an index there from nothing, and only then makes it the home's."""
        with self._home.lock("index"), closing(self._engines.open(address)) as index:
            position = self._fill(index, progress)
            self._engines.choose(address)
            self._drain(index, position)

    def _update(self, index: Index) -> None:
        position = self._position(index)
        try:
            self._drain(index, self._fill(index) if position is None else position)
        except IndexUnusableError:
            self._drain(index, self._fill(index))

    def _position(self, index: Index) -> int | None:
        """None for an index that the queue cannot bring up to date: it is missing, another's, or too old or new."""
        # In this order, a writer's progress between the readings cannot make a sound index look unsound.
        acknowledged = index_queue.state(self._db).acknowledged
        catalogue, _, position = (index.position() or "").partition(":")
        queue = index_queue.state(self._db)
        usable = catalogue == queue.catalogue and acknowledged <= int(position) <= queue.last
        return int(position) if usable and not self._damage_report.exists() else None

    def _fill(self, index: Index, progress: Progress = iter) -> int:
        queue = index_queue.state(self._db)
        index.rebuild(progress(books.every_book(self._db)), f"{queue.catalogue}:{queue.last}")
        self._damage_report.unlink(missing_ok=True)
        return queue.last

    def _drain(self, index: Index, position: int) -> None:
        catalogue = index_queue.state(self._db).catalogue
        index_queue.acknowledge(self._db, position)
        while pending := index_queue.after(self._db, position, _BATCH):
            position, ids = pending[-1][0], sorted({book for _, book in pending})
            index.apply(books.stream(self._db, ids), ids, f"{catalogue}:{position}")
            index_queue.acknowledge(self._db, position)
        self._failure_report.unlink(missing_ok=True)
