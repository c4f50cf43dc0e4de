"""A grid of cells to records: finding the header, and passing over what is not a book."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from wrappers.errors import InputError
from wrappers.imports.cells import cell_value
from wrappers.imports.columns import Column, column_of, header_score
from wrappers.imports.rows import BadRow, Row
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

HEADER_WITHIN_ROWS = 50
_TOTALS = re.compile(r"(?:grand |sub)?totals?|合\s*计|总\s*计|小\s*计", re.IGNORECASE)
_NEVER_SUMMED = ("author", "editor", "translator", "publisher", "subtitle", "series", "format", "link", "description")

Cells = tuple[str, list[str]]  # a place, and what stands there


class NoHeaderError(InputError):
    def __init__(self) -> None:
        cause = f"none of its first {HEADER_WITHIN_ROWS} rows is a header with a column for the title"
        super().__init__(cause, remedy="Head that column “Title” or “书名”.")


def table_rows(grid: Iterable[Cells | BadRow], needs: Sequence[str] = ("title",)) -> Iterator[Row | BadRow]:
    """The header is the row that names the most fields, one of `needs` among them."""
    rows = (row for row in grid if isinstance(row, BadRow) or any(map(str.strip, row[1])))
    head = list(islice(rows, HEADER_WITHIN_ROWS))
    scores = [0 if isinstance(row, BadRow) else header_score(row[1], needs) for row in head]
    at = scores.index(max(scores)) if scores else 0
    if not any(scores) or isinstance(header := head[at], BadRow):
        raise NoHeaderError
    columns = [column_of(cell.strip() or f"column {number}") for number, cell in enumerate(header[1], 1)]
    for row in chain(head[at + 1 :], rows):
        if isinstance(row, BadRow):
            yield row
        elif row[1] != header[1]:  # a printed list repeats its header on every page
            yield _row(row[0], row[1], columns)


def _row(place: str, cells: list[str], columns: list[Column]) -> Row | BadRow:
    if any(map(str.strip, cells[len(columns) :])):
        cause = f"it has {len(cells)} cells where the header has {len(columns)}"
        return BadRow(place, f"{cause}; put a value that holds the separator in quotes")
    record: RawRecord = {}
    for column, cell in zip(columns, cells, strict=False):
        if text := cell_value(column.field, cell):
            record.setdefault(column.field, []).append(
                {"amount": [text], "currency": [column.currency]} if column.currency else text
            )
    first = next(filter(None, map(str.strip, cells)))
    if _TOTALS.fullmatch(first.rstrip(":：")) and not _is_a_book(record):
        return BadRow(place, f"“{first}” is taken for a row of totals; if it is a book, give its author or ISBN")
    return Row(place, record)


def _is_a_book(record: RawRecord) -> bool:
    """A row of totals has only sums and counts. These may stand in any column, but are no ISBN and no full date."""
    texts = (first_text(record, name).rstrip(":：") for name in _NEVER_SUMMED)
    has_words = any(any(map(str.isalpha, text)) and not _TOTALS.fullmatch(text) for text in texts)
    is_dated = re.fullmatch(r"\d+([-/.])\d+\1\d+|\d{4}-\d\d", first_text(record, "published"))
    return bool(has_words or is_dated or parse_isbn(first_text(record, "isbn")))
