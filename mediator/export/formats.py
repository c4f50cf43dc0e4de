"""The output formats, by name."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from mediator.book import Book
from mediator.export import jsonl, marc, ris, sheet, xml


@dataclass(frozen=True, slots=True)
class Format:
    """A writer that has nothing to give yet yields empty pieces, so that its reader can stop it."""

    label: str
    extension: str  # without the dot
    media_type: str
    write: Callable[[Iterable[Book]], Iterator[bytes]]
    binary: bool = False


FORMATS = {
    "xml": Format("XML", "xml", "application/xml", xml.write),
    "jsonl": Format("JSON Lines", "jsonl", "application/x-ndjson", jsonl.write),
    "csv": Format("CSV", "csv", "text/csv; charset=utf-8", sheet.write_csv),
    "xlsx": Format(
        "Excel",
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        sheet.write_xlsx,
        binary=True,
    ),
    "ris": Format("RIS", "ris", "application/x-research-info-systems; charset=utf-8", ris.write),
    "marc": Format("MARC 21", "mrc", "application/marc", marc.write, binary=True),
}
