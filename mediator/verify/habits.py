"""What a site's records are usually like."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeAlias

from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.kinds import kind_of, letters
from wrappers.schema.dates import parse_date
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.pages import parse_pages
from wrappers.schema.prices import parse_price
from wrappers.schema.records import flatten
from wrappers.schema.types import RawRecord

Values: TypeAlias = dict[str, list[str]]  # a record with its groups' fields beside its own

# For each field that is parsed: the kinds of text that it is written as, and its parser.
PARSED: dict[str, tuple[tuple[str, ...], Callable[[str], object]]] = {
    "isbn": (("isbn",), parse_isbn),
    "published": (("date", "number"), parse_date),
    "price": (("price", "number"), parse_price),
    "list_price": (("price", "number"), parse_price),
    "pages": (("number",), parse_pages),
}
_LONGEST_LINE = 200


def values_of(record: RawRecord) -> Values:
    values: Values = {}
    for outer, members in record.items():
        for name, text in (pair for member in members for pair in flatten(outer, member)):
            values.setdefault(name.rpartition(".")[2], []).append(text)
    return values


def shape_of(field: str, text: str) -> str:
    """Coarse, so that another spelling of a date or a price is the same shape."""
    if field in ADDRESS_FIELDS or field == "id":
        return field
    kind = "prose" if len(text) > _LONGEST_LINE and field != "description" else kind_of(text)
    if field in PARSED:
        own_kinds, parse = PARSED[field]
        if kind in (*own_kinds, "text", "code"):
            return field if parse(text) else "unreadable"
    return kind


class Habits:
    def __init__(self, records: Iterable[Values]) -> None:
        self.count = 0
        self.shapes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.vocabulary: defaultdict[str, set[str]] = defaultdict(set)
        for record in records:
            self.count += 1
            for field, (text, *_) in record.items():
                self.shapes[field][shape_of(field, text)] += 1
                self.vocabulary[field].add(letters(text))

    def filled(self, field: str) -> int:
        return self.shapes[field].total() if field in self.shapes else 0
