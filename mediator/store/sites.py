"""What is known of each site beyond its config: the operator's switch, and what its crawls have taught."""

from dataclasses import dataclass
from datetime import datetime

from mediator.store.database import Database


@dataclass(frozen=True, slots=True)
class SiteState:
    enabled: bool | None = None  # overrides the config
    day_first: bool | None = None
    first_complete: datetime | None = None  # books that came until then are the site's backlist
    last_full_walk: datetime | None = None
    live_failures: int = 0  # in a row
    live_failed: datetime | None = None


def state(db: Database, site: str) -> SiteState:
    sql = (
        "select enabled, day_first, first_complete, last_full_walk, live_failures, live_failed from sites where id = ?"
    )
    row = db.execute(sql, site).fetchone()
    if row is None:
        return SiteState()
    return SiteState(_flag(row[0]), _flag(row[1]), _time(row[2]), _time(row[3]), row[4], _time(row[5]))


def set_enabled(db: Database, site: str, enabled: bool) -> None:
    _update(db, site, "enabled = ?", enabled)


def set_day_first(db: Database, site: str, day_first: bool | None) -> None:
    _update(db, site, "day_first = ?", day_first)


def note_full_walk(db: Database, site: str, now: datetime) -> None:
    _update(db, site, "first_complete = coalesce(first_complete, ?1), last_full_walk = ?1", now.isoformat())


def note_live_failure(db: Database, site: str, now: datetime) -> None:
    _update(db, site, "live_failures = live_failures + 1, live_failed = ?", now.isoformat())


def note_live_answer(db: Database, site: str) -> None:
    _update(db, site, "live_failures = 0")


def _update(db: Database, site: str, assignments: str, *values: object) -> None:
    with db.transaction():
        db.execute("insert or ignore into sites (id) values (?)", site)
        db.execute(f"update sites set {assignments} where id = ?", *values, site)


def _flag(value: int | None) -> bool | None:
    return None if value is None else bool(value)


def _time(text: str | None) -> datetime | None:
    return None if text is None else datetime.fromisoformat(text)
