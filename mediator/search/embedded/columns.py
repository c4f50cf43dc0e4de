"""How a book's entry is laid out in a segment's columns."""

import zlib
from collections.abc import Callable
from decimal import Decimal
from math import inf

from mediator.search.entry import Entry
from mediator.search.index import FACETS

UNDATED = 0
_START_BYTES = 6  # as many as a float holds exactly

NUMBER_COLUMNS: dict[str, Callable[[Entry], float]] = {
    "id": lambda entry: entry.id,
    "work": lambda entry: entry.work,
    "published": lambda entry: entry.published or UNDATED,
    "new_on": lambda entry: entry.new_on or UNDATED,
    "lowest_price": lambda entry: inf if entry.lowest_price is None else entry.lowest_price,
    "title_length": lambda entry: entry.title_length,
    "main_title_length": lambda entry: entry.main_title_length,
    "title_digest": lambda entry: digest(entry.title),
    "main_title_digest": lambda entry: digest(entry.main_title),
    # Sorts as the title does, as far as it goes, which spares comparing most titles as text.
    "title_start": lambda entry: int.from_bytes(entry.title.encode()[:_START_BYTES].ljust(_START_BYTES, b"\0")),
}
TEXT_COLUMNS = (*FACETS, "isbn", "title", "prices", "spellings", "names")


def text_cells(entry: Entry) -> dict[str, list[str]]:
    prices = [f"{price.amount} {price.currency or ''}" for price in entry.prices]
    return entry.values | {"title": [entry.title], "prices": prices, "spellings": entry.spellings, "names": entry.names}


def read_price(cell: str) -> tuple[Decimal, str | None]:
    amount, _, currency = cell.partition(" ")
    return Decimal(amount), currency or None


def digest(title: str) -> int:
    """Only the order of matches hangs on it, so a rare collision does no harm."""
    return zlib.crc32(title.encode())
