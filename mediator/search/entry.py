"""What every index keeps of a book besides its words, to filter, count, fold and sort by."""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from mediator.book import Book
from mediator.search.analysis import CHUNK, PIECES_REMEMBERED, words
from mediator.search.completion import names
from mediator.search.fields import first_day, main_title, texts, whole_values
from mediator.search.index import FACETS
from wrappers.schema.text import fold
from wrappers.schema.types import Price

_SPELT_FIELDS = ("title", "author", "series", "subject", "publisher")
_LONGEST_VALUE = 1_000  # characters; a cluster refuses a book with a far longer one
_HIGHEST_PRICE = 1e15


class Entry(NamedTuple):
    id: int
    work: int
    published: int | None  # days are ordinals
    new_on: int | None
    lowest_price: float | None
    prices: list[Price]
    title: str  # its words, folded
    main_title: str
    title_length: int  # in words, with the subtitle's
    main_title_length: int  # less little words such as `the` and `of`, which people leave out
    values: dict[str, list[str]]  # of each facet, and of isbn
    spellings: list[str]  # what a misspelt word may be respelt as
    names: list[str]  # what a half-typed query may be completed to


def entry(book: Book) -> Entry:
    prices = [listing.price for listing in book.listings if listing.price]
    title = words(book.title)
    main = words(main_title(book))
    spelt = fold(" ".join([text for field in _SPELT_FIELDS for text in texts(book, field)]))
    return Entry(
        id=book.id,
        work=book.work,
        published=first_day(book.published),
        new_on=first_day(book.new_on),
        lowest_price=min(_HIGHEST_PRICE, *(float(price.amount) for price in prices)) if prices else None,
        prices=prices,
        title=" ".join(title)[:_LONGEST_VALUE],
        main_title=" ".join(main)[:_LONGEST_VALUE],
        title_length=max(1, len(title) + len(words(book.subtitle or ""))),
        main_title_length=max(1, sum(len(word) > 3 or not word.isascii() for word in main)),
        values={name: _short(whole_values(book, name)) for name in (*FACETS, "isbn")},
        spellings=list(set(chain.from_iterable(map(_chunks, spelt.split())))),
        names=_short(names(book)),
    )


def _short(values: list[str]) -> list[str]:
    return [value for value in values if len(value) <= _LONGEST_VALUE]


@lru_cache(maxsize=PIECES_REMEMBERED)
def _chunks(piece: str) -> tuple[str, ...]:
    return tuple(_short([chunk[0] for chunk in CHUNK.finditer(piece)]))
