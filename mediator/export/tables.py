"""Any table as CSV or XLSX. A string stays text, whatever it looks like, and a number is a number."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

Cell: TypeAlias = str | int | Decimal | None

_STARTS_A_FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
_ROWS_A_SHEET = 1_048_576
_LONGEST_CELL = 32_767
_ROWS_A_PIECE = 200
_BYTES_A_PIECE = 65_536
_COLUMN_WIDTHS = range(8, 50)


def csv_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """UTF-8 with a byte-order mark, without which Excel takes it for the local encoding."""
    yield "\ufeff".encode()
    lines = chain([header], rows)
    while some := list(islice(lines, _ROWS_A_PIECE)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_csv_cell, row) for row in some)
        yield text.getvalue().encode(errors="replace")


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    return f"'{cell}" if isinstance(cell, str) and _STARTS_A_FORMULA.match(cell) else cell


def xlsx_table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """The workbook is put together on disk, and only empty pieces come until it is whole."""
    with TemporaryDirectory(prefix="frontlist-") as folder:
        path = Path(folder, "table.xlsx")
        rows = iter(rows)
        some = list(islice(rows, _ROWS_A_PIECE))
        workbook = _Workbook(path, header, sample=some)
        try:
            while some:
                for row in some:
                    workbook.add(row)
                yield b""
                some = list(islice(rows, _ROWS_A_PIECE))
        finally:
            workbook.close()  # even if nobody wants it, as Windows cannot remove open files
        with path.open("rb") as file:
            yield from iter(partial(file.read, _BYTES_A_PIECE), b"")


class _Workbook:
    """Rows that one sheet cannot hold go on in the next."""

    def __init__(self, path: Path, header: Sequence[str], sample: list[Sequence[Cell]]) -> None:
        from xlsxwriter import Workbook

        self._book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
        self._text = self._book.add_format({"num_format": "@"})  # so that an ISBN stays text when it is edited
        self._amount = self._book.add_format({"num_format": "0.00#"})
        self._bold = self._book.add_format({"bold": True})
        self._header = header
        self._widths = [max(_width(row[at]) for row in [header, *sample] if at < len(row)) for at in range(len(header))]
        self._start_sheet()

    def add(self, cells: Sequence[Cell]) -> None:
        if self._row + 1 == _ROWS_A_SHEET:
            self._start_sheet()
        self._row += 1
        for column, cell in enumerate(cells):
            if isinstance(cell, int | Decimal):
                self._sheet.write_number(self._row, column, cell, self._amount if isinstance(cell, Decimal) else None)
            elif cell:
                self._write_text(column, cell, self._text if cell.isdigit() else None)

    def close(self) -> None:
        self._sheet.autofilter(0, 0, self._row, len(self._header) - 1)
        self._book.close()

    def _start_sheet(self) -> None:
        self._sheet, self._row = self._book.add_worksheet(), 0
        self._sheet.freeze_panes(1, 0)
        for column, (heading, width) in enumerate(zip(self._header, self._widths, strict=True)):
            self._sheet.set_column(column, column, width)
            self._write_text(column, heading, self._bold)

    def _write_text(self, column: int, text: str, style: Any) -> None:
        text = text[:_LONGEST_CELL].encode(errors="replace").decode()
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
            self._sheet.write_rich_string(self._row, column, text[0], text[1], text[2:])
        else:
            self._sheet.write_string(self._row, column, text, style)


def _width(cell: Cell) -> int:
    """In Latin letters, with room for the filter's button. Chinese characters are twice as wide."""
    letters = len(str(cell or "").encode("gb18030", errors="replace")) + 3
    return min(max(letters, _COLUMN_WIDTHS.start), _COLUMN_WIDTHS.stop)
