"""Opening the database, and its transactions."""

import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlite_utils

from mediator.archive import kept_backups, write_archive
from mediator.home import Home
from mediator.store.database_file import StoreError, applied_steps, connect, explained
from mediator.store.migrations import MIGRATIONS

__all__ = ["EACH", "Database", "StoreError", "to_json"]

# For `in`: a list of any length as one parameter, given with `to_json`.
EACH = "(select value from json_each(?))"


def to_json(value: object) -> str:
    # A page's JSON may hold half a surrogate pair, which SQLite would refuse.
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


class Database:
    """Each thread gets a connection of its own."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._local = threading.local()
        self._connections: dict[sqlite3.Connection, threading.Thread] = {}
        try:
            with explained(home.database), home.lock("migration"):
                self._migrate()
        except BaseException:
            self.close()
            raise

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
        with explained(self._home.database), connection:
            connection.execute("begin immediate" if write else "begin")
            yield

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[0].close()
        self._local = threading.local()

    @property
    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            self._close_abandoned()
            connection = self._local.connection = connect(self._home.database)
            self._connections[connection] = threading.current_thread()
            connection.execute("pragma synchronous = normal")
        return connection

    def _close_abandoned(self) -> None:
        for connection, thread in self._connections.copy().items():
            if not thread.is_alive():
                self._connections.pop(connection, None)
                connection.close()

    def _migrate(self) -> None:
        db = sqlite_utils.Database(self._connection, execute_plugins=False)
        exists = bool(applied_steps(db, self._home.database))
        if pending := MIGRATIONS.pending(db):
            if exists:
                write_archive(self._home, kept_backups(self._home) / f"before-upgrade-{pending[0].name}.zip")
            db.enable_wal()
            MIGRATIONS.apply(db)
