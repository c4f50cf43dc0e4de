"""Keeping the index in step with the database, which is the truth."""

from mediator.home import Home
from mediator.search.index import Index, IndexUnusableError
from mediator.store import books, index_queue
from mediator.store.database import Database
from mediator.store.index_queue import QueueState

_BATCH = 10_000


class Indexer:
    """Whoever holds the lock is the one writer. The index records how far along the queue it has got."""

    def __init__(self, home: Home, db: Database, index: Index) -> None:
        self._home = home
        self._db = db
        self._index = index
        self._damage_report = home.path / "index-damaged"

    def needs_work(self) -> bool:
        queue = index_queue.state(self._db)
        return self._position(queue) != queue.last

    def report_damage(self) -> None:
        """For a reader that ran into damage which opening the index does not show."""
        self._damage_report.touch()

    def catch_up(self) -> None:
        if not self.needs_work():
            return
        with self._home.lock("index"):
            queue = index_queue.state(self._db)
            position = self._position(queue)
            try:
                self._drain(queue, self._rebuild(queue) if position is None else position)
            except IndexUnusableError:
                self._drain(queue, self._rebuild(index_queue.state(self._db)))

    def _position(self, queue: QueueState) -> int | None:
        """None for an index that the queue cannot bring up to date: it is missing, another's, or too old or new."""
        catalogue, _, position = (self._index.position() or "").partition(":")
        usable = catalogue == queue.catalogue and queue.acknowledged <= int(position) <= queue.last
        return int(position) if usable and not self._damage_report.exists() else None

    def _rebuild(self, queue: QueueState) -> int:
        self._index.rebuild(books.every_book(self._db), f"{queue.catalogue}:{queue.last}")
        self._damage_report.unlink(missing_ok=True)
        index_queue.acknowledge(self._db, queue.last)
        return queue.last

    def _drain(self, queue: QueueState, position: int) -> None:
        while pending := index_queue.after(self._db, position, _BATCH):
            position, ids = pending[-1][0], sorted({book for _, book in pending})
            self._index.apply(books.stream(self._db, ids), ids, f"{queue.catalogue}:{position}")
            index_queue.acknowledge(self._db, position)
