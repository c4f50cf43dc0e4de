"""Refusing a workbook before it is loaded. Calamine sets memory aside for every cell, up to the farthest in use."""

import re
import zipfile
from pathlib import Path
from typing import IO
from xml.parsers import expat

from wrappers.errors import InputError
from wrappers.limits import LIMITS, MEGABYTE

_REFERENCE = re.compile(r"([A-Za-z]*)([0-9]{1,20})")
_EMPTY_FOR_EACH_FILLED = 10


def check_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > LIMITS.import_bytes:
            cause = f"it unpacks to more than {LIMITS.import_bytes // MEGABYTE} MB"
            raise InputError(cause, remedy="Split it into smaller files.")
        for member in archive.infolist():
            if member.filename.lower().endswith(".xml") and "sheets/" in member.filename.lower():
                with archive.open(member) as sheet:
                    _Extent().check(sheet)


class _Extent:
    def __init__(self) -> None:
        self._row = self._column = self._height = self._width = self._filled = 0
        self._place = self._lowest = self._rightmost = ""

    def check(self, sheet: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(sheet)
        if self._height * self._width > LIMITS.empty_cells + _EMPTY_FOR_EACH_FILLED * self._filled:
            corners = " and ".join(dict.fromkeys((self._rightmost, self._lowest)))
            remedy = "Clear the cells that lie far from the table, or save it as CSV."
            raise InputError(f"a sheet is nearly empty, yet reaches to {corners}", remedy=remedy)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        """A row or cell that does not say where it is follows the one before."""
        name = tag.rpartition(":")[2]
        if name in ("v", "is"):
            self._filled += 1
            if self._row > self._height:
                self._height, self._lowest = self._row, self._place
            if self._column > self._width:
                self._width, self._rightmost = self._column, self._place
        elif name in ("row", "c"):
            found = _REFERENCE.match(attributes.get("r", ""))
            self._row = int(found[2]) if found else self._row + (name == "row")
            self._column = _column_number(found[1]) if found else (self._column + 1) * (name == "c")
            self._place = found[0][:20] if found else f"row {self._row}"


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:10].upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
