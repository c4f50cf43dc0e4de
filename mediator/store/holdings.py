"""What the library holds, and which books that makes owned. A trigger queues each changed book to be checked again."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from mediator.store.database import EACH, Database, to_json
from wrappers.schema.json_form import facts_from_json
from wrappers.schema.types import Bibliographic

_IN_FORCE = "+list in (select id from holding_lists where records is not null)"
_NAMESAKES = 500  # compared with one book; keeps a file of one title over and over from taking for ever


@dataclass(frozen=True, slots=True)
class HoldingList:
    id: int
    name: str
    added: datetime
    records: int
    used: int


def lists(db: Database) -> list[HoldingList]:
    rows = db.execute("select id, name, added, records, used from holding_lists where records is not null order by id")
    return [HoldingList(number, name, datetime.fromisoformat(added), *counts) for number, name, added, *counts in rows]


def begin_list(db: Database, name: str, now: datetime) -> int:
    cursor = db.execute("insert into holding_lists (name, added) values (?, ?)", name, now.isoformat())
    return int(cursor.lastrowid or 0)


def add(db: Database, list_id: int, isbns: Sequence[str], titles: Sequence[tuple[int, Sequence[str]]]) -> None:
    db.execute_many("insert or ignore into held_isbns values (?, ?)", [(int(isbn), list_id) for isbn in sorted(isbns)])
    rows = [(key, list_id, to_json(record)) for key, record in titles]
    db.execute_many("insert or ignore into held_titles values (?, ?, ?)", rows)


def finish_list(db: Database, list_id: int, name: str, records: int, used: int) -> None:
    """It takes the place of any list of the same name."""
    withdraw_list(db, name)
    db.execute("update holding_lists set records = ?, used = ? where id = ?", records, used, list_id)


def withdraw_list(db: Database, name: str) -> None:
    db.execute("update holding_lists set records = null where name = ?", name)
    db.execute("insert or ignore into owned_queue select id from books")


def sweep(db: Database) -> None:
    """Deletes the lists that were withdrawn or never finished."""
    for (list_id,) in db.execute("select id from holding_lists where records is null").fetchall():
        db.execute("delete from held_isbns where list = ?", list_id)
        db.execute("delete from held_titles where list = ?", list_id)
        db.execute("delete from holding_lists where id = ?", list_id)
    if not lists(db):
        db.execute("delete from owned")
        db.execute("delete from owned_queue")


def held_isbns(db: Database, isbns: Collection[str]) -> set[str]:
    sql = f"select isbn from held_isbns where isbn in {EACH} and {_IN_FORCE}"
    return {str(isbn) for (isbn,) in db.execute(sql, to_json(list(map(int, isbns))))}


def has_titles(db: Database) -> bool:
    return bool(db.value("select 1 from held_titles"))


def titled(db: Database, key: int) -> list[list[str]]:
    sql = f"select record from held_titles where key = ? and {_IN_FORCE} limit {_NAMESAKES}"
    return [json.loads(record) for (record,) in db.execute(sql, key)]


def unchecked(db: Database, limit: int) -> list[int]:
    return [book for (book,) in db.execute("select book from owned_queue limit ?", limit)]


def facts_of(db: Database, books: Sequence[int]) -> dict[int, Bibliographic]:
    rows = db.execute(f"select id, facts from books where id in {EACH}", to_json(books))
    return {book: Bibliographic(**facts_from_json(json.loads(facts))) for book, facts in rows}


def note_checked(db: Database, books: Sequence[int], by_isbn: dict[int, bool]) -> None:
    for table in ("owned", "owned_queue"):
        db.execute(f"delete from {table} where book in {EACH}", to_json(books))
    sql = "insert into owned (book, work, by_isbn) select id, work, ?2 from books where id = ?1"
    db.execute_many(sql, list(by_isbn.items()))


def books_of_owned_works(db: Database, by_isbn: bool) -> list[int]:
    """A work that is owned by ISBN does not count as owned by title too."""
    works = "select work from owned where by_isbn = 1"
    if not by_isbn:
        works = f"select work from owned where by_isbn = 0 except {works}"
    ids: list[int] = json.loads(db.value(f"select json_group_array(id) from books where work in ({works})"))
    return ids


def owned_count(db: Database) -> int:
    return int(db.value("select count(*) from owned where by_isbn = 1"))
