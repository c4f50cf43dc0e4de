"""Finds the documents of a snapshot that match a query."""

from mediator.search.analysis import Phrase, clauses
from mediator.search.embedded.columns import unpack_prices
from mediator.search.embedded.postings import Postings
from mediator.search.embedded.segment import Segment
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.fields import TEXT_FIELDS, phrase_starts, terms
from mediator.search.syntax import And, DateRange, Keyword, Not, Or, PriceRange, Query, Text


class Matcher:
    """Serves one search, and remembers what it has read, since ranking asks for it again."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._postings: dict[tuple[str, str, str], Postings] = {}
        self._phrases: dict[tuple[str, Phrase], set[int]] = {}

    def matching(self, query: Query, among: set[int] | None = None) -> set[int]:
        """The result may be shared, and must not be changed."""
        among = self.snapshot.live if among is None else among
        if not among:
            return among
        match query:
            case And(parts):
                # Terms first: ranges and negations cost in proportion to what is left.
                for part in sorted(dict.fromkeys(parts), key=lambda part: not isinstance(part, Text | Keyword)):
                    among = self.matching(part, among)
                return among
            case Or(parts):
                return set().union(*(self.matching(part, among) for part in parts))
            case Not(part):
                return among - self.matching(part, among)
            case Keyword(field, value):
                return among & self._with_terms(field, (value,))
            case DateRange():
                return self.snapshot.where(among, "published", query.holds)
            case PriceRange():
                return self.snapshot.where(
                    among, "prices", lambda cell: any(query.holds(*price) for price in unpack_prices(cell))
                )
            case Text():
                return self._with_text(query, among)

    def with_any(self, field: str, phrases: tuple[Phrase, ...]) -> set[int]:
        """The documents, deleted ones too, that have one of the phrases in the field."""
        found = [self._with_terms(field, terms(phrase, field)) for phrase in phrases]
        return found[0] if len(found) == 1 else set().union(*found)

    def _with_text(self, text: Text, among: set[int]) -> set[int]:
        fields = (text.field,) if text.field else TEXT_FIELDS
        for clause in clauses(text):
            if among:
                among = set().union(*(among & self.with_any(field, clause) for field in fields))
        return among

    def _with_terms(self, field: str, phrase: Phrase) -> set[int]:
        if (field, phrase) not in self._phrases:
            found: set[int] = set()
            for base, segment in self.snapshot.numbered_segments():
                found.update(map(base.__add__, self._in_segment(segment, field, phrase)))
            self._phrases[field, phrase] = found
        return self._phrases[field, phrase]

    def _in_segment(self, segment: Segment, field: str, phrase: Phrase) -> Postings | list[int]:
        first = self._read(segment, field, phrase[0])
        if len(phrase) == 1:
            return first
        candidates = set(first)
        for term in dict.fromkeys(phrase[1:]):
            candidates = self._read(segment, field, term).keys() & candidates
            if not candidates:
                return []
        lists = [self._read(segment, field, term) for term in phrase]
        return [document for document in candidates if phrase_starts(postings[document] for postings in lists)]

    def _read(self, segment: Segment, field: str, term: str) -> Postings:
        key = segment.name, field, term
        if key not in self._postings:
            self._postings[key] = segment.postings.read(field, term)
        return self._postings[key]
