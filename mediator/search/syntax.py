"""The tree that a query is parsed into. It knows no search engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Text:
    """A word or a quoted phrase, as typed."""

    text: str
    field: str | None = None  # None for any text field
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Keyword:
    """A whole value of isbn, site, format or language, already folded."""

    field: str
    value: str


@dataclass(frozen=True, slots=True)
class DateRange:
    """Publication days as ordinals, both ends included."""

    first: int
    last: int

    def holds(self, day: int | None) -> bool:
        return day is not None and self.first <= day <= self.last


@dataclass(frozen=True, slots=True)
class PriceRange:
    low: Decimal | None = None
    high: Decimal | None = None
    currency: str | None = None
    inclusive: bool = True

    def holds(self, amount: Decimal, currency: str | None) -> bool:
        if self.currency not in (None, currency):
            return False
        if amount in (self.low, self.high):
            return self.inclusive
        return (self.low is None or self.low < amount) and (self.high is None or amount < self.high)


@dataclass(frozen=True, slots=True)
class Not:
    part: "Query"


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Query", ...] = ()  # with none, every book matches


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Query", ...]


Query: TypeAlias = Text | Keyword | DateRange | PriceRange | Not | And | Or


def sought_texts(query: Query) -> Iterator[Text]:
    """The words and phrases that are asked for rather than ruled out, in the order typed."""
    if isinstance(query, Text):
        yield query
    elif isinstance(query, And | Or):
        for part in query.parts:
            yield from sought_texts(part)


def required_parts(query: Query) -> Iterator[Query]:
    """The parts that every match satisfies."""
    if isinstance(query, And):
        for part in query.parts:
            yield from required_parts(part)
    else:
        yield query
