"""Saved searches, and the news that each has gathered. News names a listing, which outlasts merges and splits."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from mediator.store import arrivals
from mediator.store.database import EACH, Database, to_json

Filters: TypeAlias = tuple[tuple[str, str], ...]

_NEWS = "news cross join listings own on own.id = news.listing cross join books on books.id = own.book"
_DIGEST_DUE = "next_digest <= ? and exists (select 1 from news where search = saved_searches.id and unsent)"


@dataclass(frozen=True, slots=True)
class SavedSearch:
    id: int
    name: str
    text: str
    filters: Filters
    after_listing: int  # the last that the catalogue had when the search was saved
    digest: str


def add(db: Database, name: str, text: str, filters: Filters, digest: str, next_digest: datetime) -> int:
    cursor = db.execute(
        "insert into saved_searches (name, text, filters, after_listing, digest, next_digest)"
        " values (?, ?, ?, ?, ?, ?)",
        *(name, text, to_json(filters), arrivals.last_listing(db), digest, next_digest.isoformat()),
    )
    return int(cursor.lastrowid or 0)


def every(db: Database) -> list[SavedSearch]:
    rows = db.execute("select id, name, text, filters, after_listing, digest from saved_searches order by id")
    return [
        SavedSearch(number, name, text, tuple(map(tuple, json.loads(filters))), after, digest)
        for number, name, text, filters, after, digest in rows
    ]


def rename(db: Database, search: int, name: str) -> None:
    db.execute("update saved_searches set name = ? where id = ?", name, search)


def set_digest(db: Database, search: int, digest: str, next_digest: datetime) -> None:
    sql = "update saved_searches set digest = ?, next_digest = ? where id = ?"
    db.execute(sql, digest, next_digest.isoformat(), search)


def remove(db: Database, search: int) -> None:
    db.execute("delete from saved_searches where id = ?", search)
    db.execute("delete from news where search = ?", search)


def told_books(db: Database, search: int) -> set[int]:
    return {book for (book,) in db.execute(f"select own.book from {_NEWS} where search = ?", search)}


def add_news(db: Database, search: int, listings: Collection[int]) -> None:
    db.execute(
        "insert or ignore into news (search, listing, unread, unsent) select saved.id, value, 1, digest != 'never'"
        f" from saved_searches saved, {EACH} where saved.id = ?",
        *(to_json(sorted(listings)), search),
    )


def unread_books(db: Database, search: int) -> list[int]:
    return _books(db, search, "unread")


def unsent_books(db: Database, search: int) -> list[int]:
    return _books(db, search, "unsent")


def unread_works(db: Database) -> dict[int, int]:
    """How many each search has."""
    sql = f"select search, count(distinct work) from {_NEWS} where unread and {arrivals.IS_OLDEST} group by 1"
    return dict(db.execute(sql))


def last_news(db: Database) -> int:
    return int(db.value("select max(position) from news") or 0)


def mark_read(db: Database, search: int, through: int) -> None:
    db.execute("update news set unread = 0 where search = ? and unread and position <= ?", search, through)


def mark_sent(db: Database, search: int) -> None:
    db.execute("update news set unsent = 0 where search = ? and unsent", search)


def due_for_digest(db: Database, now: datetime) -> set[int]:
    return {search for (search,) in db.execute(f"select id from saved_searches where {_DIGEST_DUE}", now.isoformat())}


def _books(db: Database, search: int, flag: str) -> list[int]:
    sql = f"select own.book from {_NEWS} where search = ? and {flag} and {arrivals.IS_OLDEST} order by position"
    return [book for (book,) in db.execute(sql, search)]
