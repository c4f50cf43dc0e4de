"""Spreadsheets to records. Every sheet that has a header is read."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from pathlib import Path
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook

from wrappers.errors import InputError
from wrappers.imports.rows import BadRow, Row
from wrappers.imports.sheet_size import check_size
from wrappers.imports.tables import Cells, NoHeaderError, table_rows

# Besides their own errors, zipfile has RuntimeError for a password or an unknown method, and expat ValueError and
# LookupError for an encoding.
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ExpatError, EOFError, RuntimeError, ValueError, LookupError)


def workbook_rows(path: Path, needs: Sequence[str] = ("title",)) -> Iterator[Row | BadRow]:
    with _opened(path) as workbook:
        passed_over = []
        for name in workbook.sheet_names:
            try:
                yield from table_rows(_grid(workbook, name), needs)
            except NoHeaderError:
                passed_over.append(name)
        if len(passed_over) == len(workbook.sheet_names):
            raise NoHeaderError
        for name in passed_over:
            if workbook.get_sheet_by_name(name).height:
                yield BadRow(f"sheet “{name}”", "it has no header with a column for the title")


def workbook_cells(path: Path) -> Iterator[Cells]:
    """Every row of every sheet, as it stands."""
    with _opened(path) as workbook:
        for name in workbook.sheet_names:
            yield from _grid(workbook, name)


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        check_size(path)
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)  # by content, whatever the file is called
        yield workbook
    except BaseException as error:
        # A panic in calamine is no Exception, and its class cannot be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"it is not a readable spreadsheet ({error})", remedy="Save it again as XLSX.") from error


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
