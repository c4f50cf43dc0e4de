"""The known books, and which record on the pages is which of them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from wrappers.extract.page import Page
from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.kinds import letters
from wrappers.learn.repair.sight import Sight
from wrappers.learn.repair.values import IDENTIFYING, VOLATILE, fact, leaf, texts_of
from wrappers.schema.types import RawRecord

_MOST_OF_ITS_VALUES = 0.75
_NAMING = "//title | //h1 | (//h2[not(.//a)])[1]"


@dataclass(frozen=True, eq=False)
class Row:
    """A record, and the page that its links start from."""

    record: RawRecord
    sight: Sight

    @cached_property
    def facts(self) -> dict[str, dict[str, str]]:
        """For each dotted name, its facts with their spellings."""
        found: dict[str, dict[str, str]] = defaultdict(dict)
        for name, text in texts_of(self.record):
            found[name].setdefault(fact(name, text, self.sight.page), text)
        return dict(found)

    def values(self, names: frozenset[str] | None = None) -> set[str]:
        """Without their fields, so that a book is recognised although its columns have swapped."""
        chosen = (facts for name, facts in self.facts.items() if names is None or leaf(name) in names)
        return {value for facts in chosen for key, text in facts.items() for value in (key, letters(text)) if value}

    @cached_property
    def lasting(self) -> list[tuple[str, str]]:
        return [(name, text) for name, text in texts_of(self.record) if leaf(name) not in VOLATILE]

    @cached_property
    def label(self) -> tuple[str, str]:
        """The value to look for first: the title, or else the longest."""
        plain = [(name, text) for name, text in texts_of(self.record) if leaf(name) not in ADDRESS_FIELDS]
        return max(plain, key=lambda pair: (pair[0] == "title", len(pair[1])), default=("", ""))


class Known:
    def __init__(self, records: Sequence[RawRecord], pages: Sequence[Page], single: bool) -> None:
        self.single = single
        self.sights = [Sight(page) for page in pages]
        # A book that is known from several crawls counts once, as it was last.
        books = (Row(record, self.sights[0]) for record in records)
        named = {(book.label, *sorted(book.values(IDENTIFYING))): book for book in reversed(list(books)) if book.facts}
        self.books = list(reversed(named.values()))

    @cached_property
    def shown(self) -> dict[Row, Sight]:
        """The books that stand on a page, each with the page that has most of it. A book's page has one."""
        shares = {
            (book, sight): self._share(book, sight)
            for book in self.books
            for sight in self.sights
            if sight.shows(*book.label)
        }
        found: dict[Row, Sight] = {}
        for book, sight in sorted(shares, key=lambda pair: (-shares[pair], -len(pair[0].label[1]) * self.single)):
            if not self.single or (sight not in found.values() and shares[book, sight] >= _MOST_OF_ITS_VALUES):
                found.setdefault(book, sight)
        return {book: found[book] for book in self.books if book in found}

    def _share(self, book: Row, sight: Sight) -> float:
        share = sum(sight.shows(*value) for value in book.lasting) / max(len(book.lasting), 1)
        if not self.single or sight.page.is_json:
            return share
        # A book's page also shows its neighbours, but is not named after them, and seldom gives their ISBNs.
        is_named = any(letters(book.label[1]) in letters(heading) for heading in sight.headings(_NAMING))
        isbns = [sight.shows(name, text) for name, text in book.lasting if leaf(name) == "isbn"]
        if isbns and not any(isbns):
            return share * is_named - 0.05
        return share + 0.3 if is_named else share * (bool(isbns) or len(book.lasting) > 3)

    def partners(self, rows: Sequence[Row]) -> Mapping[Row, Row]:
        """For each row that is a known book, that book."""
        if self.single:
            owners = {sight: book for book, sight in self.shown.items()}
            return {row: owners[row.sight] for row in rows if row.sight in owners}
        scores: dict[tuple[Row, Row], float] = {}
        for row in rows:
            own = row.values()
            for book in dict.fromkeys(book for value in sorted(own) for book in self._named_by.get(value, ())):
                shared = own & self._values[book]
                is_named = any(self._named_by.get(value) == [book] for value in shared)
                alike = sum(letters(text) in shared for _, text in book.lasting)
                if is_named or alike >= _MOST_OF_ITS_VALUES * len(book.lasting):
                    scores[row, book] = sum(1 / self._counts[value] for value in sorted(shared))
        found: dict[Row, Row] = {}
        taken = set()
        for row, book in sorted(scores, key=lambda pair: -scores[pair]):
            if row not in found and book not in taken:
                found[row] = book
                taken.add(book)
        return found

    @cached_property
    def _values(self) -> dict[Row, set[str]]:
        return {book: book.values() for book in self.books}

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(value for values in self._values.values() for value in values)

    @cached_property
    def _named_by(self) -> dict[str, list[Row]]:
        books = defaultdict(list)
        for book in self.books:
            for value in book.values(IDENTIFYING) or {letters(book.label[1])}:
                books[value].append(book)
        return dict(books)
