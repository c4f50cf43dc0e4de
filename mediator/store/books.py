"""The books table. Every write queues the book for the index."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from mediator.book import Book
from mediator.store import index_queue, listings
from mediator.store.database import EACH, Database, to_json
from wrappers.schema.json_form import facts_from_json, facts_to_json
from wrappers.schema.types import Listing

_BATCH = 500


def save(db: Database, book: Book) -> int:
    """Returns the book's id, which a book with the id 0 is given here."""
    facts = to_json({name: value for name, value in facts_to_json(book).items() if value not in (None, [])})
    cursor = db.execute(
        "insert or replace into books (id, work, facts, first_seen, backlist) values (?, ?, ?, ?, ?)",
        *(book.id or None, book.work, facts, book.first_seen.isoformat(), book.backlist),
    )
    book_id = int(cursor.lastrowid or 0)
    if not book.work:
        db.execute("update books set work = id where id = ?", book_id)
    index_queue.add(db, book_id)
    return book_id


def merge_away(db: Database, old: int, into: int) -> None:
    db.execute("delete from books where id = ?", old)
    db.execute("update book_redirects set book = ? where book = ?", into, old)
    db.execute("insert into book_redirects (id, book) values (?, ?)", old, into)
    index_queue.add(db, old)


def find(db: Database, book_id: int) -> Book | None:
    """The book that has this id, or that took it over."""
    with db.transaction(write=False):
        heir = db.value("select book from book_redirects where id = ?", book_id)
        return next(iter(load(db, [heir or book_id])), None)


def load(db: Database, ids: Sequence[int]) -> list[Book]:
    """In the order given, less those that no longer exist."""
    offers: defaultdict[int | None, list[Listing]] = defaultdict(list)
    with db.transaction(write=False):
        for stored in listings.by_books(db, ids):
            offers[stored.book].append(stored.listing)
        rows = db.execute(f"select id, work, facts, first_seen, backlist from books where id in {EACH}", to_json(ids))
        books = {
            book_id: Book(
                **facts_from_json(json.loads(facts)),
                id=book_id,
                work=work,
                first_seen=datetime.fromisoformat(first_seen),
                backlist=bool(backlist),
                listings=tuple(offers[book_id]),
            )
            for book_id, work, facts, first_seen, backlist in rows
        }
    return [books[book_id] for book_id in ids if book_id in books]


def stream(db: Database, ids: Sequence[int]) -> Iterator[Book]:
    for start in range(0, len(ids), _BATCH):
        yield from load(db, ids[start : start + _BATCH])


def every_book(db: Database) -> Iterator[Book]:
    last = 0
    while ids := [row for (row,) in db.execute("select id from books where id > ? order by id limit ?", last, _BATCH)]:
        yield from load(db, ids)
        last = ids[-1]


def count(db: Database) -> int:
    return int(db.value("select count(*) from books"))
