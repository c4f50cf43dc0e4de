"""The listings table."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from mediator.identity import Identity, hashed, identify
from mediator.merge.units import family_of, is_isbn
from mediator.store.database import EACH, Database, to_json
from wrappers.schema.json_form import listing_from_json, listing_to_json
from wrappers.schema.types import Listing

_KIN_PER_KEY = 200
_KEYS = "id, id_key, link_key, name_key, isbn, format"


@dataclass(frozen=True, slots=True)
class Draft:
    """A listing made ready for its row."""

    listing: Listing
    identity: Identity
    data: str
    raw: str
    content_key: int

    @classmethod
    def of(cls, listing: Listing) -> "Draft":
        filled = {name: value for name, value in listing_to_json(listing).items() if value not in (None, [])}
        data, raw = to_json(filled), to_json(listing.raw)
        return cls(listing, identify(listing), data, raw, hashed(data, raw))


@dataclass(frozen=True, slots=True)
class StoredListing:
    row: int  # private, and in order of arrival
    book: int | None  # None until it has been matched
    work: int | None
    listing: Listing
    first_seen: datetime
    backlist: bool


def insert(db: Database, draft: Draft, now: datetime, backlist: bool) -> int:
    cursor = db.execute(
        "insert into listings (id_key, link_key, name_key, isbn, format, content_key, data, raw,"
        " source, first_seen, backlist) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(*draft.identity, draft.content_key, draft.data, draft.raw),
        *(draft.listing.source, now.isoformat(), backlist),
    )
    return int(cursor.lastrowid or 0)


def update(db: Database, row: int, draft: Draft) -> None:
    db.execute(
        "update listings set id_key = ?, link_key = ?, name_key = ?, isbn = ?, format = ?,"
        " content_key = ?, data = ?, raw = ? where id = ?",
        *(*draft.identity, draft.content_key, draft.data, draft.raw, row),
    )


def last_row(db: Database, source: str) -> int:
    return int(db.value("select max(id) from listings where source = ?", source) or 0)


def unchanged_row(db: Database, draft: Draft) -> int | None:
    row: int | None = db.value("select id from listings where content_key = ?", draft.content_key)
    return row


def kin(db: Database, source: str, identity: Identity, up_to_row: int) -> dict[int, Identity]:
    """The source's rows that share a key with this identity."""
    tests = ("id_key = ?1", "link_key = ?2", "name_key = ?3", "isbn = ?4 and source = ?5")
    sql = " union all ".join(
        f"select * from (select {_KEYS} from listings where {test} and id <= ?6 limit {_KIN_PER_KEY})" for test in tests
    )
    rows = db.execute(sql, identity.id, identity.link, identity.name, identity.isbn, source, up_to_row)
    return {row: Identity(*keys) for row, *keys in rows}


def by_rows(db: Database, rows: Collection[int]) -> list[StoredListing]:
    return _select(db, "id", rows)


def by_books(db: Database, books: Collection[int]) -> list[StoredListing]:
    return _select(db, "book", books)


def by_families(db: Database, wanted: Collection[int]) -> list[StoredListing]:
    isbns = [str(family) for family in wanted if is_isbn(family)]
    alone = by_rows(db, [family for family in wanted if not is_isbn(family)])
    return [*_select(db, "isbn", isbns), *(stored for stored in alone if not stored.listing.isbn)]


def families(db: Database, rows: Collection[int], works: Collection[int] = ()) -> set[int]:
    """Those of the rows, and of all listings in the works."""
    sql = (
        f"select id, isbn from listings where id in {EACH} union all"
        f" select listings.id, isbn from books cross join listings on book = books.id where work in {EACH}"
    )
    return {family_of(row, isbn) for row, isbn in db.execute(sql, to_json(list(rows)), to_json(list(works)))}


def assign(db: Database, rows: Collection[int], book: int) -> None:
    db.execute_many("update listings set book = ? where id = ?", [(book, row) for row in rows])


def counts(db: Database) -> dict[str, int]:
    return dict(db.execute("select source, count(*) from listings group by source"))


def _select(db: Database, column: str, values: Collection[int | str]) -> list[StoredListing]:
    sql = (
        "select id, book, (select work from books where id = book), data, first_seen, backlist"
        f" from listings where {column} in {EACH} order by id"
    )
    return [
        StoredListing(row, book, work, listing_from_json(json.loads(data)), datetime.fromisoformat(seen), bool(old))
        for row, book, work, data, seen, old in db.execute(sql, to_json(list(values)))
    ]
