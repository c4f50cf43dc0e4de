"""Live answers, filtered, merged with one another and recognised in the catalogue. They are never stored."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from mediator.book import Book
from mediator.identity import identify, recognise
from mediator.merge.fusing import fuse
from mediator.merge.grouping import group_listings
from mediator.search.live import SiteAnswer
from mediator.search.query import Query
from mediator.search.scan import matches
from mediator.search.syntax import And, Keyword, Text, required_parts
from mediator.sites import Site
from mediator.store import books, listings
from mediator.store.database import Database
from wrappers.schema.types import Listing


@dataclass(frozen=True, slots=True)
class SiteOutcome:
    site: Site
    found: int
    error: str | None


@dataclass
class LiveResults:
    db: Database
    query: Query
    now: datetime
    waiting: list[Site]
    outcomes: list[SiteOutcome] = field(default_factory=list)
    _known: dict[int, Book] = field(default_factory=dict)
    _unknown: list[Listing] = field(default_factory=list)

    def add(self, reply: SiteAnswer) -> None:
        rest = _unanswered(self.query, reply.answer.answered)
        found = [listing for listing in reply.answer.listings if self._take(listing, rest)]
        self.waiting.remove(reply.site)
        self.outcomes.append(SiteOutcome(reply.site, len(found), reply.error))

    def freshened(self, stored: Book) -> Book:
        """A stored result with the listings that have just come in."""
        return self._known.get(stored.id, stored)

    @property
    def extra_books(self) -> list[Book]:
        """The books that the search of the catalogue does not find."""
        known = [book for book in books.load(self.db, list(self._known)) if not matches(self.query, book)]
        groups = ([self._unknown[position] for position in group] for group in group_listings(self._unknown))
        return [fuse(group, self.now) for group in groups] + [self.freshened(book) for book in known]

    def _take(self, listing: Listing, rest: Query) -> bool:
        stored, replaced = self._stored(listing)
        if stored is None:
            if fits := matches(rest, fuse([listing], self.now)):
                self._unknown += [listing] * (listing not in self._unknown)
            return fits
        book = self.freshened(stored)
        if replaced is None:
            book = replace(book, listings=tuple(dict.fromkeys([*book.listings, listing])))
        else:
            # A list says less than the book's own page did, so only the offer is taken from it.
            offer = replace(replaced, price=listing.price or replaced.price)
            book = replace(book, listings=tuple(offer if old == replaced else old for old in book.listings))
        if fits := matches(rest, book) or matches(rest, fuse([listing], self.now)):
            self._known[book.id] = book
        return fits

    def _stored(self, listing: Listing) -> tuple[Book | None, Listing | None]:
        """The listing's book, and its own stored form if the site has been crawled since it appeared."""
        db, identity = self.db, identify(listing)
        kin = listings.kin(db, listing.source, identity, listings.last_row(db, listing.source))
        rows = list(recognise([identity], kin, ()).values())
        if own := next(iter(listings.by_rows(db, rows)), None):
            return books.find(db, own.book or 0), own.listing
        same_isbn = listings.books_with_isbns(db, [listing.isbn] if listing.isbn else [])
        return books.find(db, min(same_isbn, default=0)), None


def _unanswered(query: Query, answered: frozenset[str]) -> Query:
    """The query less the parts that the site applied itself, maybe to text that its list does not show."""

    def is_answered(part: Query) -> bool:
        if isinstance(part, Text):
            return (part.field or "query") in answered and not part.quoted
        return isinstance(part, Keyword) and part.field in answered

    return And(tuple(part for part in required_parts(query) if not is_answered(part)))
