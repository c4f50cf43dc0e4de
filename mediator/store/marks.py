"""The operator's marks. Each is kept on its book's oldest listing, and so goes wherever the book's id goes."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from mediator.store.database import EACH, Database, to_json

_MARKED = "marks cross join listings on listings.id = listing cross join books on books.id = book"


@dataclass(frozen=True, slots=True)
class Mark:
    state: str
    made: datetime
    copies: int = 1
    note: str = ""


def put(db: Database, book: int, mark: Mark | None) -> None:
    db.execute("delete from marks where listing in (select id from listings where book = ?)", book)
    if mark:
        db.execute(
            "insert into marks (listing, state, copies, note, made)"
            " select min(id), ?, ?, ?, ? from listings where book = ?",
            *(mark.state, mark.copies, mark.note, mark.made.isoformat(), book),
        )


def of_books(db: Database, books: Collection[int]) -> list[tuple[int, Mark]]:
    """Oldest first. A book has several if marked books were merged."""
    sql = (
        "select book, state, made, copies, note from listings cross join marks on listing = listings.id"
        f" where book in {EACH} order by made, listing"
    )
    return [
        (book, Mark(state, datetime.fromisoformat(made), copies, note))
        for book, state, made, copies, note in db.execute(sql, to_json(list(books)))
    ]


def books_in(db: Database, state: str, unless: Collection[str]) -> set[int]:
    """The books that have this mark, and none of the others."""
    sql = (
        f"select book from {_MARKED} where state = ? and not exists (select 1 from listings twin"
        f" cross join marks other on other.listing = twin.id where twin.book = books.id and other.state in {EACH})"
    )
    return {book for (book,) in db.execute(sql, state, to_json(list(unless)))}


def books_of_works_in(db: Database, state: str, unless: Collection[str]) -> set[int]:
    """Every format of the works that have this mark, and none of the others."""
    works = f"select work from {_MARKED} where state"
    sql = f"select id from books where work in ({works} = ? except {works} in {EACH})"
    return {book for (book,) in db.execute(sql, state, to_json(list(unless)))}


def is_used(db: Database, state: str) -> bool:
    return bool(db.value("select 1 from marks where state = ?", state))
