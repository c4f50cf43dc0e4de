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
    crawl_requested: datetime | None = None
    unfinished: bool = False  # a crawl is under way, or the last one was cut off
    pages_so_far: int = 0
    found_so_far: int = 0
    rules: str | None = None  # the digest of the rules that the site's history vouches for


def state(db: Database, site: str) -> SiteState:
    row = db.execute(f"select {', '.join(SiteState.__slots__)} from sites where id = ?", site).fetchone()
    if row is None:
        return SiteState()
    walks = _time(row[2]), _time(row[3])
    return SiteState(_flag(row[0]), _flag(row[1]), *walks, row[4], _time(row[5]), _time(row[6]), bool(row[7]), *row[8:])


def set_enabled(db: Database, site: str, enabled: bool) -> None:
    _update(db, site, "enabled = ?", enabled)


def set_day_first(db: Database, site: str, day_first: bool | None) -> None:
    _update(db, site, "day_first = ?", day_first)


def note_full_walk(db: Database, site: str, now: datetime) -> None:
    _update(db, site, "first_complete = coalesce(first_complete, ?1), last_full_walk = ?1", now.isoformat())


def set_rules(db: Database, site: str, digest: str) -> None:
    _update(db, site, "rules = ?", digest)


def request_crawl(db: Database, site: str, now: datetime) -> None:
    _update(db, site, "crawl_requested = ?", now.isoformat())


def note_progress(db: Database, site: str, pages: int, found: int) -> None:
    _update(db, site, "unfinished = 1, pages_so_far = ?, found_so_far = ?", pages, found)


def note_finish(db: Database, site: str, request_served: datetime | None) -> None:
    """A request that came during the crawl still stands."""
    served = request_served and request_served.isoformat()
    _update(db, site, "unfinished = 0, crawl_requested = nullif(crawl_requested, ?)", served)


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
