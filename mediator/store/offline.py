"""Whether the computer is without a network."""

from dataclasses import dataclass
from datetime import datetime

from mediator.store.database import Database


@dataclass(frozen=True, slots=True)
class Offline:
    since: datetime
    tried: datetime


def state(db: Database) -> Offline | None:
    row = db.execute("select since, tried from offline").fetchone()
    return row and Offline(*map(datetime.fromisoformat, row))


def note(db: Database, now: datetime) -> None:
    with db.transaction():
        if not db.execute("update offline set tried = ?", now.isoformat()).rowcount:
            db.execute("insert into offline (since, tried) values (?1, ?1)", now.isoformat())


def clear(db: Database) -> None:
    if state(db):
        with db.transaction():
            db.execute("delete from offline")
