"""A file of holdings, in any form that we read. The content says which, not the name."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from mediator.selection.held import Held, held_or_fault, isbns_in
from wrappers.errors import InputError
from wrappers.imports.catalogue_file import CatalogueFile
from wrappers.imports.columns import column_of
from wrappers.imports.rows import BadRow, Row
from wrappers.imports.tables import NoHeaderError
from wrappers.schema.records import first_text, split_formats

_MARC_LEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*\d{5}[ -~]{7}\d{5}[ -~]{7}\d{12}")
_MARC_AS_TEXT = re.compile(rb"(?:\xef\xbb\xbf)?\s*=LDR  ")
_CATALOGUE_ROOTS = re.compile(rb"<(?:\w+:)?(?:onixmessage|books)\b", re.IGNORECASE)
_WORKBOOK = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0")
_NUMBER = re.compile(r"\d[\d\s.,-]{6}|\d[.,]\d+[eE]")


def read_holdings(path: Path, encoding: str | None = None) -> Iterator[Held | BadRow]:
    from mediator.selection import marc_holdings  # pymarc is slow to import

    file = CatalogueFile(path, encoding)
    with path.open("rb") as stream:
        start = stream.read(4000)
    if _MARC_LEADER.match(start):
        yield from marc_holdings.read_binary(path, encoding)
    elif _MARC_AS_TEXT.match(start):
        raise InputError("it is MARC written out as text", where=str(path), remedy="Compile it to a .mrc file.")
    elif file.is_xml and not _CATALOGUE_ROOTS.search(start):
        yield from marc_holdings.read_xml(file)
    else:
        try:
            for row in file.rows(needs=("isbn", "title")):
                yield row if isinstance(row, BadRow) else _of_row(row)
        except NoHeaderError:
            yield from _bare_list(_sheet_lines(path) if _WORKBOOK.match(start) else _text_lines(file))


def _of_row(row: Row) -> Held | BadRow:
    formats = split_formats(row.record)
    cells = [(name, text) for record in formats for name in record for text in record[name] if isinstance(text, str)]
    # Library systems have headings of their own for it, such as "ISBN/ISSN" or "Standard no.".
    numbers = [text for name, text in cells if "isbn" in name.lower()] or [
        text for name, text in cells if text.startswith(("978", "979")) and not column_of(name).known
    ]
    title = ": ".join(filter(None, (first_text(formats[0], name) for name in ("title", "subtitle"))))
    author = first_text(formats[0], "author") or first_text(formats[0], "editor")
    return held_or_fault(row.place, numbers, title, author, first_text(formats[0], "edition"))


def _bare_list(lines: Iterable[tuple[str, str]]) -> Iterator[Held | BadRow]:
    """With no header, only ISBNs can be told. Words above the first of them are a heading."""
    started = False
    for place, line in lines:
        if isbns := isbns_in(line):
            started = True
            yield from (Held((isbn,)) for isbn in isbns)
        elif _NUMBER.match(line.lstrip(" \t\"'=,;")) or (started and any(map(str.isalnum, line))):
            yield held_or_fault(place, [line.strip(' \t\r\n",;')], title="")


def _text_lines(file: CatalogueFile) -> Iterator[tuple[str, str]]:
    with file.text() as text:
        yield from ((f"line {number}", line) for number, line in enumerate(text, 1))


def _sheet_lines(path: Path) -> Iterator[tuple[str, str]]:
    from wrappers.imports.workbooks import workbook_cells

    return ((place, "\t".join(cells)) for place, cells in workbook_cells(path))
