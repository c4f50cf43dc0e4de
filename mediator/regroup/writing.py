"""Storing a grouping under ids that last."""

from collections.abc import Mapping, Sequence

from mediator.book import Book
from mediator.merge.agreement import agreement
from mediator.merge.fusing import fuse
from mediator.merge.grouping import Grouping
from mediator.merge.ids import inherited_ids
from mediator.merge.standing import Standings
from mediator.merge.units import Member
from mediator.store import bonds, books, listings, standings
from mediator.store.database import Database
from mediator.store.listings import StoredListing


def write(db: Database, grouping: Grouping, stored: Mapping[int, StoredListing], changed: set[int]) -> None:
    """`changed` are the rows that may say something new. A book that stays as it was is left alone."""
    trust = standings.load(db)
    works = sorted((sorted(work, key=_oldest_row) for work in grouping.works), key=lambda work: _oldest_row(work[0]))
    work_rows = [[member.row for book in work for member in book] for work in works]
    here = [stored[row] for rows in work_rows for row in rows]
    former_works = {listing.row: listing.work for listing in here if listing.work}
    former_books = {listing.row: listing.book for listing in here if listing.book}
    work_ids = [ids[0] if ids else books.new_work(db) for ids in inherited_ids(work_rows, former_works)]
    placed = [(book, work_id) for work, work_id in zip(works, work_ids, strict=True) for book in work]
    book_ids = inherited_ids([[member.row for member in book] for book, _ in placed], former_books)
    founders = {book: row for row, book in sorted(former_books.items(), reverse=True)}
    shrunk = _books_that_lost_listings(placed, book_ids, former_books)
    written: list[Member] = []
    agreed: dict[int, tuple[int, int]] = {}
    for (members, work), ids in zip(placed, book_ids, strict=True):
        own = [stored[member.row] for member in members]
        is_same = ids and ids[0] not in shrunk and all((it.book, it.work) == (ids[0], work) for it in own)
        if is_same and changed.isdisjoint(listing.row for listing in own):
            continue
        book_id = _save(db, own, ids, work, trust)
        for merged in ids[1:]:
            books.merge_away(db, merged, book_id, founders[merged])
        written += members
        agreed |= agreement(members)
    standings.tally(db, written, agreed)
    bonds.replace(db, [listing.row for listing in here], grouping)


def fused(own: Sequence[StoredListing], book_id: int, work: int, trust: Standings) -> Book:
    facts = fuse([stored.listing for stored in own], trust)
    return Book(**facts, id=book_id, work=work, first_seen=own[0].first_seen, backlist=own[0].backlist)


def _save(db: Database, own: Sequence[StoredListing], ids: Sequence[int], work: int, trust: Standings) -> int:
    moved = [stored.row for stored in own if stored.book and stored.book not in ids]
    kept = ids[0] if ids else books.reclaim_id(db, moved) if moved else 0
    book_id = books.save(db, fused(own, kept, work, trust))
    listings.assign(db, [stored.row for stored in own if stored.book != book_id], book_id)
    if moved:
        books.redirect_with(db, moved, book_id)
    return book_id


def _books_that_lost_listings(
    placed: Sequence[tuple[list[Member], int]], book_ids: Sequence[Sequence[int]], former: Mapping[int, int]
) -> set[int]:
    return {
        former[member.row]
        for (members, _), ids in zip(placed, book_ids, strict=True)
        for member in members
        if member.row in former and former[member.row] not in ids
    }


def _oldest_row(book: Sequence[Member]) -> int:
    return book[0].row
