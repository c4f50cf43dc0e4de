"""Opening the database, and its transactions."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlite_utils

from mediator.home import Home
from mediator.store.migrations import MIGRATIONS
from wrappers.errors import FrontlistError

_BUSY_SECONDS = 60

# For `in`: a list of any length as one parameter, given with `to_json`.
EACH = "(select value from json_each(?))"


class StoreError(FrontlistError):
    """The database cannot be read or written."""


def to_json(value: object) -> str:
    # A page's JSON may hold half a surrogate pair, which SQLite would refuse.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


class Database:
    """Each thread gets a connection of its own."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._local = threading.local()
        self._connections: list[sqlite3.Connection] = []
        with self._explained(), home.lock("migration"):
            self._migrate()

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        return self._connection.execute(sql, parameters)

    def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        self._connection.executemany(sql, rows)

    def value(self, sql: str, *parameters: object) -> Any:
        row = self.execute(sql, *parameters).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        """A write takes its lock at the start, so it waits its turn and never fails half-way for another's."""
        connection = self._connection
        if connection.in_transaction:
            yield
            return
        with self._explained(), connection:
            connection.execute("begin immediate" if write else "begin")
            yield

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()
        self._local = threading.local()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = self._local.connection = sqlite3.connect(
                self._home.database, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connections.append(connection)
            connection.execute("pragma synchronous = normal")
        return connection

    def _migrate(self) -> None:
        db = sqlite_utils.Database(self._connection, execute_plugins=False)
        known = {migration.name for migration in MIGRATIONS.pending(sqlite_utils.Database(memory=True))}
        if any(migration.name not in known for migration in MIGRATIONS.applied(db)):
            raise StoreError("it was written by a newer Frontlist", where=str(self._home.database), remedy="Upgrade.")
        if MIGRATIONS.pending(db):
            db.enable_wal()
            MIGRATIONS.apply(db)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise  # our own mistakes
        except sqlite3.DatabaseError as error:
            remedy = "Check that the disk has room, and that the file is Frontlist's and may be written."
            raise StoreError(str(error), where=str(self._home.database), remedy=remedy) from error
