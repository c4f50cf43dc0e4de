"""What a file's reader gives."""

from dataclasses import dataclass

from wrappers.schema.types import RawRecord


@dataclass(frozen=True, slots=True)
class Row:
    place: str  # such as "line 7"
    record: RawRecord


@dataclass(frozen=True, slots=True)
class BadRow:
    place: str
    reason: str
