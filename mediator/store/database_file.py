"""The database as a whole file: whose it is, and copying it while it is in use."""

import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlite_utils

from mediator.store.migrations import MIGRATIONS
from wrappers.errors import FrontlistError

_BUSY_SECONDS = 60
_SIGNS_OF_DAMAGE = ("SQLITE_NOTADB", "SQLITE_CORRUPT")
_LAST_IDS = "select name, seq from sqlite_sequence"
_RESTORE = "Put a backup in its place with `frontlist restore`."


class StoreError(FrontlistError):
    """The database cannot be read or written."""


class DamagedError(StoreError):
    """The file is not a sound database."""


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise  # our own mistakes
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(_SIGNS_OF_DAMAGE):
            raise DamagedError(f"the database is damaged ({error})", where=str(path), remedy=_RESTORE) from error
        remedy = "Check that the disk has room, and that the file may be written."
        raise StoreError(str(error), where=str(path), remedy=remedy) from error


def applied_steps(db: sqlite_utils.Database, path: Path) -> set[str]:
    """Refuses, without writing to it, a database that this version must not use."""
    applied = {step.name for step in MIGRATIONS.applied(db)}
    if not applied and set(db.table_names()) - {MIGRATIONS.migrations_table}:
        raise StoreError("the database is another program's", where=str(path), remedy="Choose another --home.")
    if applied - {step.name for step in MIGRATIONS.pending(sqlite_utils.Database(memory=True))}:
        raise StoreError("the database was written by a newer Frontlist", where=str(path), remedy="Upgrade Frontlist.")
    return applied


def verify(path: Path) -> None:
    """Reads all of it, and raises StoreError unless it is a sound database of this version or an earlier one."""
    with explained(path), closing(connect(path)) as connection:
        is_sound = connection.execute("pragma quick_check(1)").fetchone() == ("ok",)
        if not (is_sound and applied_steps(sqlite_utils.Database(connection, execute_plugins=False), path)):
            raise DamagedError("the database is damaged", where=str(path), remedy=_RESTORE)


def copy(source: Path, target: Path) -> None:
    """One moment of the source replaces the target in one transaction. Others may have either open."""
    with explained(source), closing(connect(source)) as reading, closing(connect(target)) as writing:
        reading.backup(writing)


def prepare_successor(path: Path, predecessor: Path) -> None:
    """It takes over the home's index, and is so far along the queue that the index must be rebuilt.

    No id that feeds and links have seen is given out again.
    """
    with explained(path), closing(connect(path)) as connection:
        last_ids = Counter(dict(connection.execute(_LAST_IDS)))
        catalogue = secrets.token_hex(16)
        # Its damage may be the reason for the restore.
        with suppress(sqlite3.DatabaseError), closing(connect(predecessor)) as old:
            last_ids |= Counter(dict(old.execute(_LAST_IDS)))
            (catalogue,) = old.execute("select catalogue from index_state").fetchone() or (catalogue,)
        last_ids["index_queue"] += 1
        connection.execute("delete from index_queue")
        connection.execute(
            "update index_state set catalogue = ?, acknowledged = ?", (catalogue, last_ids["index_queue"])
        )
        connection.execute("delete from sqlite_sequence")
        connection.executemany("insert into sqlite_sequence values (?, ?)", last_ids.items())
