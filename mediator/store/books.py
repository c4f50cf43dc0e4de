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
    cursor = db.execute(
        "insert or replace into books (id, work, facts, first_seen, backlist) values (?, ?, ?, ?, ?)",
        *(book.id or None, book.work, _facts(book), book.first_seen.isoformat(), book.backlist),
    )
    book_id = int(cursor.lastrowid or 0)
    index_queue.add(db, book_id)
    return book_id


def save_if_changed(db: Database, book: Book) -> None:
    if db.value("select facts from books where id = ?", book.id) != _facts(book):
        save(db, book)


def new_work(db: Database) -> int:
    return int(db.execute("insert into works default values").lastrowid or 0)


def merge_away(db: Database, old: int, into: int, oldest_row: int) -> None:
    """The old id goes on following the listing that it was first given to."""
    db.execute("delete from books where id = ?", old)
    db.execute("update book_redirects set book = ? where book = ?", into, old)
    db.execute("insert into book_redirects (id, book, listing) values (?, ?, ?)", old, into, oldest_row)
    index_queue.add(db, old)


def redirect_with(db: Database, rows: Sequence[int], book: int) -> None:
    """For rows that have moved to this book."""
    db.execute(f"update book_redirects set book = ? where listing in {EACH}", book, to_json(rows))


def reclaim_id(db: Database, rows: Sequence[int]) -> int:
    """The id that these rows had before a merge that is now undone, or 0."""
    old = db.value(f"select min(id) from book_redirects where listing in {EACH}", to_json(rows))
    db.execute("delete from book_redirects where id = ?", old)
    return int(old or 0)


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


def of_works(db: Database, works: Sequence[int]) -> dict[int, list[Book]]:
    found = defaultdict(list)
    with db.transaction(write=False):
        rows = db.execute(f"select id from books where work in {EACH} order by id", to_json(works))
        for book in load(db, [book_id for (book_id,) in rows]):
            found[book.work].append(book)
    return found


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


def _facts(book: Book) -> str:
    return to_json({name: value for name, value in facts_to_json(book).items() if value not in (None, [])})
