"""Refusing a workbook before it is loaded.

Calamine sets memory aside for every cell up to the farthest in use, and copies a text into each cell that shares it.
"""

import re
import zipfile
from pathlib import Path
from typing import IO
from xml.parsers import expat

from wrappers.errors import InputError
from wrappers.limits import LIMITS, MEGABYTE

_REFERENCE = re.compile(r"([A-Za-z]*)([0-9]{1,20})")
_EMPTY_FOR_EACH_FILLED = 10
_CELL_BYTES = 32


def check_size(path: Path) -> None:
    """Sees to XLSX and ODS."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        _check_bytes(sum(member.file_size for member in archive.infolist()))
        xlsx = _Xlsx()
        for member in sorted(archive.infolist(), key=lambda member: "sharedstrings" not in member.filename.lower()):
            name = member.filename.lower()
            if re.search(r"sharedstrings\.xml$|sheets/.*\.xml$|^content\.xml$", name):
                with archive.open(member) as part:
                    (_Ods() if name == "content.xml" else xlsx).read(part)


def _check_bytes(size: int) -> None:
    if size > LIMITS.import_bytes:
        cause = f"it unpacks to more than {LIMITS.import_bytes // MEGABYTE} MB"
        raise InputError(cause, remedy="Split it into smaller files.")


class _Cells:
    def __init__(self) -> None:
        self.row = self.column = 0
        self.text: list[str] = []  # since the last start tag that matters
        self._height = self._width = self._filled = self._bytes = 0

    def read(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, attributes: self.start(tag.rpartition(":")[2], attributes)
        parser.EndElementHandler = lambda tag: self.end(tag.rpartition(":")[2])
        parser.CharacterDataHandler = self.text.append
        parser.ParseFile(part)

    def start(self, name: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, name: str) -> None:
        raise NotImplementedError

    def fill(self, characters: int, copies: int = 1) -> None:
        self._height, self._width = max(self._height, self.row), max(self._width, self.column)
        self._filled += copies
        self._bytes += (_CELL_BYTES + characters) * copies
        _check_bytes(self._bytes)

    def end_sheet(self) -> None:
        if self._height * self._width > LIMITS.empty_cells + _EMPTY_FOR_EACH_FILLED * self._filled:
            cause = f"a sheet is nearly empty, yet reaches to row {self._height:,} and column {self._width:,}"
            raise InputError(cause, remedy="Clear the cells that lie far from the table, or save it as CSV.")
        self.row = self._height = self._width = self._filled = 0


class _Xlsx(_Cells):
    def __init__(self) -> None:
        super().__init__()
        self._shared_lengths: list[int] = []
        self._is_shared = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        """A row or cell that does not say where it is follows the one before."""
        if name in ("row", "c"):
            found = _REFERENCE.match(attributes.get("r", ""))
            self.row = int(found[2]) if found else self.row + (name == "row")
            self.column = _column_number(found[1]) if found else (self.column + 1) * (name == "c")
            self._is_shared = attributes.get("t") == "s"
        elif name in ("v", "is", "si"):
            self.text.clear()

    def end(self, name: str) -> None:
        if name == "si":
            self._shared_lengths.append(sum(map(len, self.text)))
        elif name in ("v", "is"):
            text = "".join(self.text).strip()
            self.fill(self._shared_lengths[int(text)] if self._is_shared and text else len(text))
        elif name == "sheetData":
            self.end_sheet()


class _Ods(_Cells):
    _rows = _columns = 1  # how often the present row and cell are repeated
    _has_value = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table-row":
            self._rows = max(int(attributes.get("table:number-rows-repeated", 1)), 1)
            self.row, self.column = self.row + self._rows, 0
        elif name.endswith("table-cell"):
            self._columns = max(int(attributes.get("table:number-columns-repeated", 1)), 1)
            self.column += self._columns
            values = [value for key, value in attributes.items() if "value" in key or "formula" in key]
            self.text[:], self._has_value = values, bool(values)

    def end(self, name: str) -> None:
        if name.endswith("table-cell") and self._has_value:
            self.fill(sum(map(len, self.text)), self._rows * self._columns)
        elif name == "table":
            self.end_sheet()


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:10].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
