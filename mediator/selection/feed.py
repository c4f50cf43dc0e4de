"""Which books a search's feed holds. It keeps no state, so anyone may follow any search."""

from dataclasses import dataclass
from datetime import datetime
from heapq import nsmallest
from uuid import UUID, uuid5

from mediator.book import Book
from mediator.store import arrivals, books, index_queue
from mediator.store.database import Database

_MOST_BOOKS = 200
_OPENING_BOOKS = 20


@dataclass(frozen=True, slots=True)
class Entry:
    id: UUID  # made from the listing that brought the book, which no change of price, link or ISBN replaces
    formats: list[Book]  # those of one work that came together


def entries(db: Database, matching: set[int]) -> list[Entry]:
    """The latest arrivals, newest first, and after them the books that the feed opened with."""
    with db.transaction(write=False):
        arrived = [book for book in arrivals.after(db) if book in matching][-_MOST_BOOKS:]
        opening = _opening(db, matching) if len(arrived) + _OPENING_BOOKS <= _MOST_BOOKS else []
        shown = {book.id: book for book in (*reversed(opening), *books.load(db, arrived))}
        oldest = arrivals.oldest_listings(db, shown)
        catalogue = UUID(index_queue.state(db).catalogue)
    together: dict[tuple[int, datetime], list[Book]] = {}
    for book in shown.values():
        together.setdefault((book.work, book.first_seen), []).append(book)
    groups = (sorted(group, key=lambda book: oldest[book.id]) for group in reversed(together.values()))
    return [Entry(uuid5(catalogue, str(oldest[group[0].id])), group) for group in groups]


def _opening(db: Database, matching: set[int]) -> list[Book]:
    """A few from the first crawl that had any, for a reader to show at once. No later site's backlist adds to them."""
    earliest = books.load(db, nsmallest(_OPENING_BOOKS, matching))
    return [book for book in earliest if book.backlist and book.first_seen == earliest[0].first_seen]
