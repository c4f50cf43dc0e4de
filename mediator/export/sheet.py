"""Books as a table that can be imported again: a row for each listing, with its book's facts and its own offer."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from tempfile import TemporaryFile
from typing import TypeAlias

from mediator.book import Book
from mediator.export.tables import Cell, csv_table, xlsx_table
from wrappers.imports.cells import cell_value
from wrappers.imports.columns import column_of
from wrappers.schema.types import Listing, Price

_COLUMNS = (
    *("title", "subtitle", "author", "editor", "translator", "illustrator", "contributors", "publisher", "published"),
    *("isbn", "format", "edition", "series", "pages", "language", "price", "list_price", "currency", "availability"),
    *("source", "id", "link", "cover", "description", "subject"),
)
_MOST_COLUMNS = 1_000
_BOOKS_A_PAUSE = 200

# A heading, and how many columns before it have the same one.
_Column: TypeAlias = tuple[str, int]
_Table: TypeAlias = Callable[[Sequence[str], Iterable[Sequence[Cell]]], Iterator[bytes]]


def _write(table: _Table, books: Iterable[Book]) -> Iterator[bytes]:
    """Each subject and each extra has a column, so the rows wait on disk until the header is known."""
    known = dict.fromkeys((name, 0) for name in _COLUMNS)
    count = 0
    with TemporaryFile() as waiting:
        for number, book in enumerate(books, 1):
            for listing in book.listings:
                row = _row(book, listing)
                known.update((column, None) for column in row if column not in known and len(known) < _MOST_COLUMNS)
                pickle.dump(row, waiting)
                count += 1
            if number % _BOOKS_A_PAUSE == 0:
                yield b""
        columns = list(known)
        columns[len(_COLUMNS) :] = sorted(columns[len(_COLUMNS) :], key=lambda column: (column[0] != "subject", column))
        header = [f"{name} ({repeat + 1})" if repeat and name in _COLUMNS else name for name, repeat in columns]
        waiting.seek(0)
        yield from table(header, (list(map(pickle.load(waiting).get, columns)) for _ in range(count)))


write_csv = partial(_write, csv_table)
write_xlsx = partial(_write, xlsx_table)


def _row(book: Book, listing: Listing) -> dict[_Column, Cell]:
    row: dict[_Column, Cell] = {}
    seen: Counter[str] = Counter()
    cells = [*_facts(book), *_offer(listing)]
    filled = {name for name, cell in cells if cell not in (None, "")}
    as_written = [(item.field, item.value) for item in listing.unparsed if item.field not in filled]
    # Under its own name, an extra such as `imprint` would be imported as a field of the schema.
    extras = [(f"extra {name}" if column_of(name).known else name, value) for name, value in listing.extras]
    for name, cell in (*cells, *as_written, *extras):
        if cell not in (None, ""):
            row[name, seen[name]] = _kept(cell) if isinstance(cell, str) else cell
            seen[name] += 1
    return row


def _facts(book: Book) -> Iterator[tuple[str, Cell]]:
    for name in ("title", "subtitle", "publisher", "published", "isbn", "format", "edition", "series", "pages"):
        yield name, getattr(book, name)
    yield from (("language", book.language), ("cover", book.cover), ("description", book.description))
    yield from (("subject", subject) for subject in book.subjects)
    names: dict[str, list[str]] = {}
    for person in book.contributors:
        if person.role in _COLUMNS:
            names.setdefault(person.role, []).append(person.name)
        else:
            names.setdefault("contributors", []).append(f"{person.name} ({person.role})")
    yield from ((column, "; ".join(people)) for column, people in names.items())


def _offer(listing: Listing) -> Iterator[tuple[str, Cell]]:
    first = listing.price or listing.list_price
    currency = first.currency if first else None
    yield from (("price", _amount(listing.price, currency)), ("list_price", _amount(listing.list_price, currency)))
    yield from (("currency", currency), ("availability", listing.availability))
    yield from (("source", listing.source), ("id", listing.id), ("link", listing.link))


def _amount(price: Price | None, currency: str | None) -> Cell:
    if price is None:
        return None
    return price.amount if price.currency in (currency, None) else f"{price.amount:f} {price.currency}"


def _kept(text: str) -> str:
    """An import takes `'68` or `#N/A` for a spreadsheet's doing, unless an invisible mark stands first."""
    return f"\u2060{text}" if text[0] in "'=#" and cell_value("title", text) != text else text
