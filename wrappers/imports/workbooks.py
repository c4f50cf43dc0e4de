"""Spreadsheets to records. Every sheet that has a header is read."""

import zipfile
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from wrappers.errors import InputError
from wrappers.imports.rows import BadRow, Row
from wrappers.imports.tables import Cells, NoHeaderError, table_rows
from wrappers.limits import LIMITS, MEGABYTE


def workbook_rows(path: Path, needs: Sequence[str] = ("title",)) -> Iterator[Row | BadRow]:
    try:
        _check_unpacked_size(path)
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)  # by content, whatever the file is called
        passed_over = []
        for name in workbook.sheet_names:
            try:
                yield from table_rows(_grid(workbook, name), needs)
            except NoHeaderError:
                passed_over.append(name)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"it is not a readable spreadsheet ({error})", remedy="Save it again as XLSX.") from error
    if len(passed_over) == len(workbook.sheet_names):
        raise NoHeaderError
    for name in passed_over:
        if workbook.get_sheet_by_name(name).height:
            yield BadRow(f"sheet “{name}”", "it has no header with a column for the title")


def _check_unpacked_size(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LIMITS.import_bytes:
                cause = f"it unpacks to more than {LIMITS.import_bytes // MEGABYTE} MB"
                raise InputError(cause, remedy="Split it into smaller files.")


def _grid(workbook: CalamineWorkbook, name: str) -> Iterator[Cells]:
    sheet = workbook.get_sheet_by_name(name)
    prefix = f"sheet “{name}”, " if len(workbook.sheet_names) > 1 else ""
    for number, cells in enumerate(sheet.iter_rows() if sheet.height else (), 1):
        yield f"{prefix}row {number}", list(map(_text, cells))


def _text(cell: object) -> str:
    match cell:
        case float():
            return f"{cell:.15g}"  # all that a spreadsheet keeps, so an ISBN comes out whole
        case datetime():
            return cell.date().isoformat()
        case date():
            return cell.isoformat()
    return str(cell)
