"""What the catalogue asks of a search index, whichever engine is behind it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Protocol

from mediator.book import Book
from mediator.search.fields import first_day
from mediator.search.syntax import DateRange, Query
from wrappers.errors import FrontlistError

FACETS = ("publisher", "site", "subject", "year", "format", "language")
SORTS = ("relevance", "newest", "oldest", "title", "price")
VALUES_PER_FACET = 30
# Raise it with any change to folding, analysis, entries or how an engine stores them: indexes are then rebuilt.
VERSION = 6


class IndexUnusableError(FrontlistError):
    """The index is missing, damaged or of another version, and must be rebuilt."""


class IndexUnavailableError(FrontlistError):
    """The cluster that holds the index is down or refuses us. What is queued for it can wait."""


@dataclass(frozen=True, slots=True)
class Search:
    query: Query
    filters: Mapping[str, Sequence[str]] = field(default_factory=dict)  # any value of a facet, in every facet
    sort: str = "relevance"
    offset: int = 0
    limit: int | None = 20
    fold_works: bool = False  # one book a work; offset, limit and facets then count works
    facets: bool = True
    new_between: tuple[str | None, str | None] | None = None  # inclusive ISO days, on Book.new_on
    today: date = field(default_factory=date.today)  # of equally relevant books, the nearest to it comes first
    exclude: frozenset[int] = frozenset()  # ids of books to hide
    only: frozenset[int] | None = None  # ids of the books to keep to

    @property
    def new_days(self) -> DateRange | None:
        if not self.new_between:
            return None
        first, last = map(first_day, self.new_between)
        return DateRange(first or date.min.toordinal(), last or date.max.toordinal())

    @property
    def chosen(self) -> dict[str, Sequence[str]]:
        """The filters that narrow anything."""
        return {facet: self.filters[facet] for facet in FACETS if self.filters.get(facet)}


@dataclass(frozen=True, slots=True)
class Hits:
    ids: list[int]
    total: int  # books
    works: int
    facets: dict[str, list[tuple[str, int]]]  # commonest first; a facet's counts ignore its own filter


def commonest_first(count: tuple[str, int]) -> tuple[int, str]:
    return -count[1], count[0]


class Index(Protocol):
    """One writer at a time, and any number of readers, in any thread or process."""

    def position(self) -> str | None:
        """The mark given with the last commit, or None if the index must be rebuilt."""

    def apply(self, books: Iterable[Book], removed: Iterable[int], position: str) -> None:
        """Adds or replaces `books` and drops `removed`, and then records the position. An id in both is kept."""

    def rebuild(self, books: Iterable[Book], position: str) -> None:
        """Replaces whatever is there. Searches see the old books until it is done."""

    def search(self, search: Search) -> Hits: ...

    def suggest(self, text: str) -> str | None:
        """The query respelt, if it seems misspelt and the new spelling finds something."""

    def complete(self, prefix: str, limit: int) -> list[tuple[str, str]]:
        """Kinds and texts of the titles and names with a word that begins as typed, the likeliest first."""

    def discard(self) -> None:
        """Deletes the index."""

    def close(self) -> None: ...
