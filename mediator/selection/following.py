"""Saved searches, and what is new in each."""

from collections.abc import Callable
from datetime import datetime, timedelta

from mediator.book import Book
from mediator.search.finder import Finder
from mediator.search.index import Search
from mediator.search.query import parse_query
from mediator.selection import digest, feed
from mediator.selection.notices import Notices
from mediator.store import arrivals, books, saved_searches
from mediator.store.database import Database
from mediator.store.saved_searches import Filters, SavedSearch
from wrappers.errors import InputError
from wrappers.schema.text import clean

# The least time between two digests of one search.
DIGESTS = {"never": timedelta(), "instant": timedelta(), "daily": timedelta(days=1), "weekly": timedelta(weeks=1)}
LONGEST_NAME = 100
_MOST_SEARCHES = 500


class Following:
    def __init__(self, db: Database, finder: Finder, notices: Notices, clock: Callable[[], datetime]) -> None:
        self._db = db
        self._finder = finder
        self._notices = notices
        self._now = clock

    def searches(self) -> list[SavedSearch]:
        return saved_searches.every(self._db)

    def find(self, text: str, filters: Filters) -> SavedSearch | None:
        wanted = clean(text), tuple(sorted(filters))
        return next((saved for saved in self.searches() if (saved.text, saved.filters) == wanted), None)

    def numbered(self, number: int) -> SavedSearch:
        if saved := next((saved for saved in self.searches() if saved.id == number), None):
            return saved
        raise InputError(f"there is no saved search {number}", remedy="It may have been removed.")

    def follow(self, text: str, filters: Filters = (), name: str = "") -> SavedSearch:
        """Its news starts now. A search that is already saved stays as it is."""
        parse_query(text)
        with self._db.transaction():
            if saved := self.find(text, filters):
                return saved
            if len(self.searches()) >= _MOST_SEARCHES:
                raise InputError(f"{_MOST_SEARCHES} searches are saved already", remedy="Join some with OR.")
            name = clean(name) or " · ".join(filter(None, map(clean, (text, *(value for _, value in filters)))))
            fields = (name or "All books")[:LONGEST_NAME], clean(text), tuple(sorted(filters))
            return self.numbered(saved_searches.add(self._db, *fields, "never", self._now()))

    def change(self, number: int, name: str | None = None, every: str | None = None) -> None:
        if every is not None and every not in DIGESTS:
            raise InputError(f"“{every[:40]}” is no kind of digest", remedy=f"Choose from {', '.join(DIGESTS)}.")
        with self._db.transaction():
            saved = self.numbered(number)
            saved_searches.rename(self._db, number, clean(name or "")[:LONGEST_NAME] or saved.name)
            if every not in (None, saved.digest):
                saved_searches.set_digest(self._db, number, str(every), self._now() + DIGESTS[str(every)])
            if every == "never":
                saved_searches.mark_sent(self._db, number)

    def remove(self, number: int) -> None:
        with self._db.transaction():
            saved_searches.remove(self._db, number)

    def unread_counts(self) -> dict[int, int]:
        """Of works, as the results count them."""
        return saved_searches.unread_works(self._db)

    def unread_ids(self, number: int) -> list[int]:
        return saved_searches.unread_books(self._db, number)

    def unread(self, number: int, most: int | None = None) -> list[Book]:
        return books.load(self._db, self.unread_ids(number)[:most])

    def bookmark(self) -> int:
        """Taken before news is shown, and given to `mark_read`, so that what comes meanwhile stays unread."""
        return saved_searches.last_news(self._db)

    def mark_read(self, number: int, bookmark: int) -> None:
        with self._db.transaction():
            saved_searches.mark_read(self._db, number, bookmark)

    def feed(self, text: str, filters: Filters) -> list[feed.Entry]:
        return feed.entries(self._db, self._matching(text, filters))

    def gather(self) -> None:
        """Every arrival is tried again, so a book that a later listing makes match is found too."""
        searches = self.searches()
        arrived = arrivals.after(self._db, min(saved.after_listing for saved in searches)) if searches else {}
        for saved in searches:
            later = frozenset(book for book, listing in arrived.items() if listing > saved.after_listing)
            if later and (found := self._matching(saved.text, saved.filters, later)):
                with self._db.transaction():
                    untold = found - saved_searches.told_books(self._db, saved.id)
                    saved_searches.add_news(self._db, saved.id, [arrived[book] for book in untold])

    def has_digest_due(self) -> bool:
        return bool(saved_searches.due_for_digest(self._db, self._now()))

    def queue_digests(self) -> None:
        """In one transaction with the note that they are sent, so that a crash neither loses nor repeats one."""
        if not self.has_digest_due():
            return
        with self._db.transaction():
            due = saved_searches.due_for_digest(self._db, self._now())
            for saved in (saved for saved in self.searches() if saved.id in due):
                if ids := saved_searches.unsent_books(self._db, saved.id):
                    self._notices.queue(*digest.compose(saved.name, books.stream(self._db, ids)))
                    saved_searches.set_digest(self._db, saved.id, saved.digest, self._now() + DIGESTS[saved.digest])
                saved_searches.mark_sent(self._db, saved.id)

    def _matching(self, text: str, filters: Filters, only: frozenset[int] | None = None) -> set[int]:
        search = Search(parse_query(text), by_facet(filters), "newest", limit=None, facets=False, only=only)
        return set(self._finder.hits(search).ids)


def by_facet(filters: Filters) -> dict[str, list[str]]:
    return {facet: [value for name, value in filters if name == facet] for facet, _ in filters}
