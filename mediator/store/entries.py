"""The entries that each site's list has shown, with what their own pages said. The trusted ones are its history."""

import json
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from mediator.store.database import EACH, Database, to_json
from mediator.verify.pages import Known, address_key, title_key
from wrappers.walk.entries import Entry, Remembered


def recall(db: Database, site: str, keys: Sequence[str], now: datetime) -> dict[str, Remembered]:
    """Those that were read longest ago come first."""
    sql = f"select key, fingerprint, detail, refresh_at from entries where site = ? and key in {EACH} order by +rowid"
    return {
        key: Remembered(fingerprint, json.loads(detail), stale=bool(due) and datetime.fromisoformat(due) <= now)
        for key, fingerprint, detail, due in db.execute(sql, site, to_json(keys))
    }


def remember(db: Database, site: str, entry: Entry, refresh_at: datetime | None) -> None:
    db.execute(
        "insert or replace into entries (site, key, fingerprint, listed, detail, refresh_at, title, link, trusted)"
        " values (?, ?, ?, ?, ?, ?, ?, ?, 1)",
        *(site, entry.key, entry.fingerprint, to_json(entry.listed), to_json(entry.detail)),
        *(refresh_at and refresh_at.isoformat(), title_key(entry.record), address_key(entry)),
    )


def trust(db: Database, site: str, keys: Collection[str]) -> None:
    db.execute(f"update entries set trusted = 1 where site = ? and key in {EACH} and not +trusted", site, to_json(keys))


def distrust_all(db: Database, site: str) -> None:
    db.execute("update entries set trusted = 0 where site = ? and trusted = 1", site)


def any_trusted(db: Database, site: str) -> bool:
    return bool(db.value("select 1 from entries where site = ? and trusted = 1", site))


def resembling(db: Database, site: str, entry: Entry, limit: int) -> list[Known]:
    """Those with its title or its link, newest first."""
    wanted = (("link", address_key(entry)), ("title", title_key(entry.record)))
    sql = "select listed, detail from entries where site = ? and {} = ? and +trusted order by rowid desc limit ?"
    return [_known(row) for column, key in wanted for row in db.execute(sql.format(column), site, key, limit)]


def recent(db: Database, site: str, limit: int) -> Iterator[Known]:
    sql = "select listed, detail from entries where site = ? and trusted = 1 order by rowid desc limit ?"
    return map(_known, db.execute(sql, site, limit).fetchall())


def _known(row: Sequence[str]) -> Known:
    return Known(json.loads(row[0]), json.loads(row[1]))
