"""What is kept in memory about each indexed book, to filter, count, fold and sort without reading the index."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, TypeAlias

from mediator.book import Book
from mediator.search.analysis import CHUNK, words
from mediator.search.completion import names
from mediator.search.fields import first_day, texts, whole_values
from mediator.search.index import FACETS
from wrappers.schema.text import fold

# A column's name to its cells, by document number.
Columns: TypeAlias = dict[str, list[Any]]

REPETITIVE_COLUMNS = (*FACETS, "prices")
COLUMNS = (
    *REPETITIVE_COLUMNS,
    *("id", "work", "published", "new_on", "lowest_price", "title", "main_title", "title_length", "spellings"),
    "names",
)

# Several values share one string, because strings are counted far faster than tuples.
_SEPARATOR = "\x1f"
_AFTER_MAIN_TITLE = re.compile(r"(?<=.)(?:[:：(（\[【]|——| [-–—] )")
_SPELT_FIELDS = ("title", "author", "series", "subject", "publisher")


def cells(book: Book) -> dict[str, Any]:
    prices = [listing.price for listing in book.listings if listing.price]
    title = words(book.title)
    main_title = _AFTER_MAIN_TITLE.split(book.title, maxsplit=1)[0]
    spelt = fold(" ".join(text for field in _SPELT_FIELDS for text in texts(book, field)))
    return {
        **{facet: _pack(whole_values(book, facet)) for facet in FACETS},
        "prices": _pack(f"{price.amount} {price.currency or ''}" for price in prices),
        "names": "\n".join(names(book)),
        "id": book.id,
        "work": book.work,
        "published": first_day(book.published),
        "new_on": first_day(book.new_on),
        "lowest_price": min((float(price.amount) for price in prices), default=None),
        "title": " ".join(title),
        "main_title": "" if main_title == book.title else " ".join(words(main_title)),
        "title_length": len(title) + len(words(book.subtitle or "")),
        "spellings": " ".join(chunk[0] for chunk in CHUNK.finditer(spelt)),
    }


def unpack(cell: str) -> list[str]:
    return cell.split(_SEPARATOR) if cell else []


def unpack_prices(cell: str) -> Iterator[tuple[Decimal, str | None]]:
    for price in unpack(cell):
        amount, _, currency = price.partition(" ")
        yield Decimal(amount), currency or None


def _pack(values: Iterable[str]) -> str:
    return _SEPARATOR.join(value.replace(_SEPARATOR, " ") for value in values)
