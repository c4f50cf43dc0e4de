"""A file of known records. It has the lines of a file of examples, but their pages need not exist any more."""

from pathlib import Path

from wrappers.errors import InputError
from wrappers.learn.examples_file import _marks, _rejects, _rows
from wrappers.schema.types import RawRecord


def read_known(path: Path) -> tuple[list[RawRecord], str]:
    """The records, and the first address that one of them came from. Raises InputError, with the line."""
    records, address = [], ""
    for where, row in _rows(path):
        if (record := _marks(row.get("fields"), where)) and not _rejects(row.get("reject"), where):
            records.append(record)
            address = address or str(row.get("url") or "").strip()
    if not records:
        remedy = "Make the file with `frontlist extract CONFIG OLD_PAGE --raw --format jsonl`."
        raise InputError("there is no known record", where=str(path), remedy=remedy)
    return records, address
