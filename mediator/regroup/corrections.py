"""What the operator can see of the merging, and change."""

from collections.abc import Collection
from dataclasses import dataclass

from mediator.book import Book
from mediator.merge.grouping import Bond
from mediator.merge.origins import Origin, origins
from mediator.merge.standing import Standing
from mediator.regroup.upkeep import regroup
from mediator.store import blocks, bonds, books, listings, prices, standings
from mediator.store.bonds import Scope
from mediator.store.database import Database
from mediator.store.prices import PastPrice
from wrappers.errors import InputError
from wrappers.schema.types import Listing


@dataclass(frozen=True, slots=True)
class Offer:
    number: int  # by which the operator names the listing
    listing: Listing
    standing: Standing
    past_prices: list[PastPrice]


@dataclass(frozen=True, slots=True)
class Explanation:
    book: Book
    formats: list[Book]  # the books of its work, itself included
    offers: dict[int, Offer]
    origins: list[Origin]
    bonds: list[Bond]

    @property
    def sharing_isbn(self) -> int:
        return sum(1 for listing in self.book.listings if listing.isbn)


@dataclass(frozen=True, slots=True)
class Doubt:
    one: Book
    other: Book
    bond: Bond


class Corrections:
    def __init__(self, db: Database) -> None:
        self._db = db

    def explain(self, book_id: int) -> Explanation:
        db = self._db
        with db.transaction(write=False):
            book, trust = self._book(book_id), standings.load(db)
            own = {stored.row: stored.listing for stored in listings.by_books(db, [book.id])}
            past = prices.history(db, own)
            offers = {row: Offer(row, it, trust.of(it.source), past.get(row, [])) for row, it in own.items()}
            formats = books.of_works(db, [book.work])[book.work]
            return Explanation(book, formats, offers, origins(book, trust), bonds.among(db, own))

    def doubts(self, offset: int, limit: int) -> list[Doubt]:
        with self._db.transaction(write=False):
            found = bonds.doubts(self._db, offset, limit)
            return [Doubt(self._book_of(bond.row), self._book_of(bond.other), bond) for bond in found]

    def doubt_count(self) -> int:
        return bonds.doubt_count(self._db)

    def join(self, book_id: int, other_id: int, scope: Scope = "book") -> Book:
        """Makes two books one, or formats of one work."""
        with self._db.transaction():
            one, other = self._two_books(book_id, other_id)
            if scope == "book" and one.isbn and other.isbn and one.isbn != other.isbn:
                cause = f"books {one.id} and {other.id} have different ISBNs, so they are not one book"
                raise InputError(cause, remedy="If they are formats of one text, join them as a work.")
            rows = self._rows([one])
            self._rule(rows, self._rows([other]), scope, same=True)
            return self._book_of(rows[0])

    def keep_apart(self, book_id: int, other_id: int) -> None:
        with self._db.transaction():
            one, other = self._two_books(book_id, other_id)
            self._rule(self._rows([one]), self._rows([other]), "book", same=False)

    def split(self, book_id: int, names: Collection[str]) -> Book:
        """Takes listings, named by number or by source, out of a book. Returns the book that they are now in."""
        with self._db.transaction():
            book = self._book(book_id)
            own = listings.by_books(self._db, [book.id])
            known = {str(stored.row) for stored in own} | {stored.listing.source for stored in own}
            choice = ", ".join(f"{stored.row} ({stored.listing.source})" for stored in own[:20])
            if unknown := next((name for name in names if name not in known), None):
                raise InputError(f"book {book.id} has no listing “{unknown[:60]}”", remedy=f"It has {choice}.")
            leaving = [stored.row for stored in own if str(stored.row) in names or stored.listing.source in names]
            if len(leaving) in (0, len(own)):
                cause = f"a split of book {book.id} must take some of its listings and leave some"
                raise InputError(cause, remedy=f"It has {choice}.")
            self._rule(leaving, [stored.row for stored in own if stored.row not in leaving], "book", same=False)
            return self._book_of(leaving[0])

    def split_from_work(self, book_id: int) -> Book:
        with self._db.transaction():
            book = self._book(book_id)
            others = [other for other in books.of_works(self._db, [book.work])[book.work] if other.id != book.id]
            if not others:
                raise InputError(f"book {book.id} is already a work of its own")
            self._rule(self._rows([book]), self._rows(others), "work", same=False)
            return self._book(book.id)

    def _rule(self, rows: list[int], others: list[int], scope: Scope, same: bool) -> None:
        bonds.rule(self._db, rows, others, scope, same)
        blocks.enqueue(self._db, listings.families(self._db, [*rows, *others]))
        regroup(self._db)

    def _rows(self, chosen: list[Book]) -> list[int]:
        return [stored.row for stored in listings.by_books(self._db, [book.id for book in chosen])]

    def _book(self, book_id: int) -> Book:
        if book := books.find(self._db, book_id):
            return book
        raise InputError(f"there is no book {book_id}", remedy="A book's id ends the address of its page.")

    def _two_books(self, book_id: int, other_id: int) -> tuple[Book, Book]:
        one, other = self._book(book_id), self._book(other_id)
        if one.id == other.id:
            raise InputError(f"{book_id} and {other_id} are already one book")
        return one, other

    def _book_of(self, row: int) -> Book:
        return self._book(listings.by_rows(self._db, [row])[0].book or 0)
