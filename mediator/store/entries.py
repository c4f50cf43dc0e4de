"""The entries that each site's list has shown, with what their own pages said."""

import json
from datetime import datetime

from mediator.store.database import Database, to_json
from wrappers.walk.entries import Entry, Remembered


def recall(db: Database, site: str, key: str, now: datetime) -> Remembered | None:
    sql = "select fingerprint, detail, refresh_at from entries where site = ? and key = ?"
    row = db.execute(sql, site, key).fetchone()
    if row is None:
        return None
    return Remembered(row[0], json.loads(row[1]), stale=row[2] is not None and datetime.fromisoformat(row[2]) <= now)


def remember(db: Database, site: str, entry: Entry, refresh_at: datetime | None) -> None:
    db.execute(
        "insert or replace into entries (site, key, fingerprint, detail, refresh_at) values (?, ?, ?, ?, ?)",
        *(site, entry.key, entry.fingerprint, to_json(entry.detail), refresh_at and refresh_at.isoformat()),
    )
