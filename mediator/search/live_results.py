"""Live answers, filtered, merged with one another and recognised in the catalogue. They are never stored."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime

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


@dataclass
class LiveResults:
    db: Database
    query: Query
    now: datetime
    waiting: list[Site]
    outcomes: list[SiteOutcome] = field(default_factory=list)
    extra_works: list[list[Book]] = field(default_factory=list)  # what the search of the catalogue does not find
    _known: dict[int, Book] = field(default_factory=dict)
    _seen_again: list[tuple[StoredListing, Listing]] = field(default_factory=list)
    _unstored: list[Listing] = field(default_factory=list)

    def add(self, reply: SiteAnswer) -> None:
        rest = _unanswered(self.query, reply.answer.answered)
        with self.db.transaction(write=False):
            trust = standings.load(self.db)
            found = [listing for listing in dict.fromkeys(reply.answer.listings) if self._take(listing, rest, trust)]
            if found:
                self._regroup(trust)
        self.waiting.remove(reply.site)
        self.outcomes.append(SiteOutcome(reply.site, len(found), reply.error))

    def freshened(self, stored: Book) -> Book:
        """A stored result with the listings that have just come in."""
        return self._known.get(stored.id, stored)

    @property
    def extra_books(self) -> list[Book]:
        return [book for work in self.extra_works for book in work]

    def _take(self, listing: Listing, rest: Query, trust: Standings) -> bool:
        """A listing fits the query by what it says, or by what is stored under its key or its ISBN."""
        db, identity = self.db, identify(listing)
        kin = listings.kin(db, listing.source, identity, listings.last_row(db, listing.source))
        own = listings.by_rows(db, list(recognise([identity], kin, ()).values()))
        if not matches(rest, self._unstored_book([listing], trust)):
            related = own or listings.by_families(db, [int(listing.isbn)] if listing.isbn else [])
            stored = books.load(db, list({other.book for other in related if other.book}))
            if not any(matches(rest, _with(book, [listing])) for book in stored):
                return False
        if own:
            self._seen_again.append((own[0], listing))
        else:
            self._unstored.append(listing)
        return True

    def _regroup(self, trust: Standings) -> None:
        """All over again, since a later answer may join an earlier one or cast doubt on a join."""
        around = Surroundings(self.db, self._unstored)
        additions: defaultdict[int, list[Listing]] = defaultdict(list)
        works: list[list[Book]] = []
        for work in around.grouped().works:
            works.append([])
            for members in work:
                live = [member.listing for member in reversed(members) if member.row < 0]
                stored_id = next((around.stored[member.row].book for member in members if member.row > 0), None)
                if live and stored_id:
                    additions[stored_id] += live
                elif live:
                    works[-1].append(self._unstored_book(live, trust))
        order = {listing: position for position, listing in enumerate(self._unstored)}
        works = sorted(filter(None, works), key=lambda work: min(order[book.listings[0]] for book in work))
        self.extra_works = works + self._freshen(additions)

    def _freshen(self, additions: dict[int, list[Listing]]) -> list[list[Book]]:
        """Returns, by work, the stored books that only the sites' own searches found."""
        # A list says less than the book's own page did, so only the offer is taken from it.
        offers = {
            own.listing: replace(own.listing, price=new.price or own.listing.price) for own, new in self._seen_again
        }
        ids = [*additions, *(own.book for own, _ in self._seen_again if own.book)]
        unfound = defaultdict(list)
        self._known = {}
        for stored in books.load(self.db, list(dict.fromkeys(ids))):
            repriced = replace(stored, listings=tuple(offers.get(listing, listing) for listing in stored.listings))
            self._known[stored.id] = _with(repriced, additions.get(stored.id, []))
            if not matches(self.query, stored):
                unfound[stored.work].append(self._known[stored.id])
        return list(unfound.values())

    def _unstored_book(self, own: list[Listing], trust: Standings) -> Book:
        return Book(**fuse(own, trust), id=0, work=0, first_seen=self.now, listings=tuple(own))


def _with(book: Book, more: list[Listing]) -> Book:
    return replace(book, listings=(*book.listings, *more))


def _unanswered(query: Query, answered: frozenset[str]) -> Query:
    """The query less the parts that the site applied itself, maybe to text that its list does not show."""

    def is_answered(part: Query) -> bool:
        if isinstance(part, Text):
            return (part.field or "query") in answered and not part.quoted
        return isinstance(part, Keyword) and part.field in answered

    return And(tuple(part for part in required_parts(query) if not is_answered(part)))
