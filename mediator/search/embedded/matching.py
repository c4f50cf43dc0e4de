"""Finds the documents of a snapshot that match a query."""

import numpy as np

from mediator.search.analysis import Phrase, clauses
from mediator.search.embedded.arrays import NOTHING, Integers, Mask, joined
from mediator.search.embedded.columns import read_price
from mediator.search.embedded.postings import PLACE_BITS
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.fields import TEXT_FIELDS, terms
from mediator.search.index import Search
from mediator.search.syntax import And, DateRange, Keyword, Not, Or, PriceRange, Query, Text
from wrappers.schema.text import fold


class Matcher:
    """Serves one search, and remembers what it has read, since ranking asks for it again."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._occurrences: dict[tuple[str, str], Integers] = {}
        self._holders: dict[tuple[str, Phrase], Integers] = {}

    def unfiltered(self, search: Search) -> Mask:
        """What a search finds before any facet's values are chosen."""
        found, ids = self.matching(search.query), self.snapshot.numbers("id")
        if days := search.new_days:
            found &= self._between("new_on", days)
        if search.exclude:
            found &= ~np.isin(ids.astype(np.int64), np.fromiter(search.exclude, np.int64))
        if search.only is not None:
            found &= np.isin(ids.astype(np.int64), np.fromiter(search.only, np.int64))
        return found

    def matching(self, query: Query) -> Mask:
        return self._among(self.snapshot.live.copy(), query)

    def with_any(self, field: str, phrases: tuple[Phrase, ...]) -> Integers:
        """The documents that have one of the phrases in the field: deleted ones too, and some more than once."""
        return joined(self._with_terms(field, terms(phrase, field)) for phrase in phrases)

    def _among(self, documents: Mask, query: Query) -> Mask:
        if not documents.any():
            return documents
        match query:
            case And(parts):
                for part in dict.fromkeys(parts):
                    documents = self._among(documents, part)
                return documents
            case Or(parts):
                found = np.zeros_like(documents)
                for part in dict.fromkeys(parts):
                    found |= self._among(documents, part)
                return found
            case Not(part):
                return documents & ~self._among(documents, part)
            case Text():
                return self._with_text(documents, query)
            case _:
                return documents & self._with_value(query)

    def _with_text(self, documents: Mask, text: Text) -> Mask:
        fields = (text.field,) if text.field else TEXT_FIELDS
        for clause in clauses(text):
            if documents.any():
                documents = documents & self.snapshot.mask(joined(self.with_any(field, clause) for field in fields))
        return documents

    def _with_value(self, query: Keyword | DateRange | PriceRange) -> Mask:
        select = self.snapshot.select
        match query:
            case Keyword("isbn", isbn):
                return select("isbn", lambda column: column.having([isbn]))
            case Keyword(field, value):
                return select(field, lambda column: column.passing(lambda text: fold(text) == value))
            case DateRange():
                return self._between("published", query)
            case PriceRange():
                return select("prices", lambda column: column.passing(lambda cell: query.holds(*read_price(cell))))

    def _between(self, column: str, span: DateRange) -> Mask:
        days = self.snapshot.numbers(column)
        return (days >= span.first) & (days <= span.last)

    def _with_terms(self, field: str, phrase: Phrase) -> Integers:
        if (field, phrase) not in self._holders:
            self._holders[field, phrase] = self._phrase_starts(field, phrase) >> PLACE_BITS
        return self._holders[field, phrase]

    def _phrase_starts(self, field: str, phrase: Phrase) -> Integers:
        starts = self._read(field, phrase[0])
        for distance, term in enumerate(phrase[1:], 1):
            if not len(starts):
                return NOTHING
            starts = _common(starts, self._read(field, term) - distance)
        return starts

    def _read(self, field: str, term: str) -> Integers:
        if (field, term) not in self._occurrences:
            self._occurrences[field, term] = self.snapshot.occurrences(field, term)
        return self._occurrences[field, term]


def _common(first: Integers, second: Integers) -> Integers:
    """Of two ascending arrays."""
    few, many = sorted((first, second), key=len)
    shared: Integers = few[many.take(np.searchsorted(many, few), mode="clip") == few]
    return shared
