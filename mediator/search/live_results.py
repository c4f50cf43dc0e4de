"""Live answers, filtered, merged with one another and recognised in the catalogue. They are never stored."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from mediator.book import Book
from mediator.identity import identify, recognise
from mediator.merge.fusing import fuse
from mediator.merge.standing import Standings
from mediator.regroup.surroundings import Surroundings
from mediator.search.live import SiteAnswer
from mediator.search.query import Query
from mediator.search.scan import matches
from mediator.search.syntax import And, Keyword, Text, required_parts
from mediator.sites import Site
from mediator.store import books, listings, standings
from mediator.store.database import Database
from mediator.store.listings import StoredListing
from wrappers.schema.types import Listing


@dataclass(frozen=True, slots=True)
class SiteOutcome:
    site: Site
    found: int
    error: str | None


class LiveResults:
    """An answer costs by its own size, however many came before it."""

    def __init__(self, db: Database, query: Query, now: datetime, waiting: list[Site]) -> None:
        self.query = query
        self.waiting = waiting
        self.outcomes: list[SiteOutcome] = []
        self._db = db
        self._now = now
        self._around = Surroundings(db)
        self._known: dict[int, Book] = {}  # stored books that some answer has touched
        self._unfound: set[int] = set()  # those of them that the search of the catalogue does not find
        self._seen_again: set[int] = set()
        self._offers: dict[Listing, Listing] = {}
        # By the rows of live listings, which count down.
        self._joined: dict[int, tuple[int, Listing]] = {}
        self._new_works: dict[int, list[Book]] = {}

    def add(self, reply: SiteAnswer) -> None:
        rest = _unanswered(self.query, reply.answer.answered)
        with self._db.transaction(write=False):
            found = [
                (listing, own)
                for listing in dict.fromkeys(reply.answer.listings)
                if self._fits(listing, own := self._stored_form(listing), rest)
            ]
            for listing, own in found:
                if own and own.book:
                    # A list says less than the book's own page did, so only the offer is taken from it.
                    self._offers[own.listing] = replace(own.listing, price=listing.price or own.listing.price)
                    self._seen_again.add(own.book)
            self._regroup([listing for listing, own in found if not own])
            self._load({*self._seen_again, *(book for book, _ in self._joined.values())})
        self.waiting.remove(reply.site)
        self.outcomes.append(SiteOutcome(reply.site, len(found), reply.error))

    def freshened(self, stored: Book) -> Book:
        """A stored result with the listings that have just come in."""
        return self._freshened(self._known.get(stored.id, stored), self._additions())

    @property
    def extra_works(self) -> list[list[Book]]:
        """What the search of the catalogue does not find: new works, then stored ones."""
        additions, unfound = self._additions(), defaultdict(list)
        for book in self._known.values():
            if book.id in self._unfound and (book.id in additions or book.id in self._seen_again):
                unfound[book.work].append(self._freshened(book, additions))
        return [*(self._new_works[row] for row in sorted(self._new_works, reverse=True)), *unfound.values()]

    @property
    def extra_books(self) -> list[Book]:
        return [book for work in self.extra_works for book in work]

    @cached_property
    def _trust(self) -> Standings:
        return standings.load(self._db)

    def _stored_form(self, listing: Listing) -> StoredListing | None:
        db, identity = self._db, identify(listing)
        kin = listings.kin(db, listing.source, identity, listings.last_row(db, listing.source))
        rows = list(recognise([identity], kin, ()).values()) if kin else []
        return listings.by_rows(db, rows)[0] if rows else None

    def _fits(self, listing: Listing, own: StoredListing | None, rest: And) -> bool:
        """By what it says, or by what is stored under its key or its ISBN."""
        if rest == And(()) or matches(rest, self._unstored_book([listing])):
            return True
        related = [own] if own else listings.by_families(self._db, [int(listing.isbn)] if listing.isbn else [])
        stored = books.load(self._db, list({other.book for other in related if other.book}))
        return any(matches(rest, _with(book, [listing])) for book in stored)

    def _regroup(self, unstored: list[Listing]) -> None:
        """With all that they are linked to, since a later answer may join an earlier one or cast doubt on a join."""
        for work in self._around.grouped(self._around.admit(unstored)).works:
            new_books: dict[int, Book] = {}
            for members in work:
                live = {member.row: member.listing for member in reversed(members) if member.row < 0}
                stored_id = next((self._around.stored[member.row].book for member in members if member.row > 0), None)
                for row, listing in live.items():
                    self._joined.pop(row, None)
                    self._new_works.pop(row, None)
                    if stored_id:
                        self._joined[row] = stored_id, listing
                if live and not stored_id:
                    new_books[max(live)] = self._unstored_book(list(live.values()))
            if new_books:
                self._new_works[max(new_books)] = list(new_books.values())

    def _load(self, ids: set[int]) -> None:
        for book in books.load(self._db, sorted(ids - self._known.keys())):
            self._known[book.id] = book
            if not matches(self.query, book):
                self._unfound.add(book.id)

    def _additions(self) -> dict[int, list[Listing]]:
        additions = defaultdict(list)
        for row in sorted(self._joined, reverse=True):
            book, listing = self._joined[row]
            additions[book].append(listing)
        return additions

    def _freshened(self, book: Book, additions: dict[int, list[Listing]]) -> Book:
        repriced = (self._offers.get(listing, listing) for listing in book.listings)
        return replace(book, listings=(*repriced, *additions.get(book.id, ())))

    def _unstored_book(self, own: list[Listing]) -> Book:
        return Book(**fuse(own, self._trust), id=0, work=0, first_seen=self._now, listings=tuple(own))


def _with(book: Book, more: list[Listing]) -> Book:
    return replace(book, listings=(*book.listings, *more))


def _unanswered(query: Query, answered: frozenset[str]) -> And:
    """The query less the parts that the site applied itself, maybe to text that its list does not show."""

    def is_answered(part: Query) -> bool:
        if isinstance(part, Text):
            return (part.field or "query") in answered and not part.quoted
        return isinstance(part, Keyword) and part.field in answered

    return And(tuple(part for part in required_parts(query) if not is_answered(part)))
