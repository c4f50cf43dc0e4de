"""Bringing the stored books into line with listings that are new or have changed."""

from collections.abc import Collection
from dataclasses import replace

from mediator.merge.fusing import fuse
from mediator.merge.grouping import group_listings
from mediator.merge.ids import inherited_ids
from mediator.store import books, listings
from mediator.store.database import Database


def regroup(db: Database, rows: Collection[int]) -> None:
    """Runs inside the transaction that wrote the rows."""
    changed = listings.by_rows(db, rows)
    touched = {stored.book for stored in changed if stored.book is not None}
    touched |= listings.books_with_isbns(db, {stored.listing.isbn for stored in changed if stored.listing.isbn})
    by_row = {stored.row: stored for stored in [*changed, *listings.by_books(db, touched)]}
    members = sorted(by_row)
    groups = [[members[at] for at in group] for group in group_listings([by_row[row].listing for row in members])]
    former = {row: stored.book for row, stored in by_row.items() if stored.book is not None}
    for group, ids in zip(groups, inherited_ids(groups, former), strict=True):
        oldest, kept = by_row[group[0]], ids[0] if ids else 0
        book = fuse([by_row[row].listing for row in group], oldest.first_seen, oldest.backlist)
        book_id = books.save(db, replace(book, id=kept, work=kept))
        listings.assign(db, [row for row in group if former.get(row) != book_id], book_id)
        for merged in ids[1:]:
            books.merge_away(db, merged, book_id)
