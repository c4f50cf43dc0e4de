"""A record cut down to what a book can need, so that no site or file can swamp the catalogue with one."""

from wrappers.limits import LIMITS
from wrappers.schema.fields import FIELDS
from wrappers.schema.text import clean
from wrappers.schema.types import RawRecord, Unparsed

_SHORT_FIELDS = frozenset(FIELDS) - {"description"}
_COST_OF_A_VALUE = 20  # characters, so that very many small values count as much as a few long ones
_TOO_LONG = "but only in part, as it is far too long"


def size(record: RawRecord) -> int:
    return sum(
        _COST_OF_A_VALUE + len(name) + (len(value) if isinstance(value, str) else size(value))
        for name, values in record.items()
        for value in values
    )


def cut_down(record: RawRecord) -> tuple[RawRecord, list[Unparsed]]:
    """With a note for each field that lost something. The schema's short fields are given room first."""
    kept: RawRecord = {}
    room = LIMITS.record_characters
    for name in sorted(record, key=lambda name: (name != "title", name not in _SHORT_FIELDS)):
        kept |= (field := _within({name: record[name]}, min(room, LIMITS.field_characters), name))
        room -= size(field)
    notes = [
        Unparsed(clean(name[:60]), clean(values[0][:60]) if isinstance(values[0], str) else "…", _TOO_LONG)
        for name, values in record.items()
        if values and kept.get(name) != values
    ]
    return {name: kept[name] for name in record if name in kept}, notes[: len(FIELDS)]


def _within(record: RawRecord, room: int, extra: str = "") -> RawRecord:
    """A description may be long, and so may an extra that is not within a group."""
    kept: RawRecord = {}
    for name, values in record.items():
        for value in values:
            room -= _COST_OF_A_VALUE + len(name)
            if room <= 0:
                return kept
            if isinstance(value, str):
                is_long = name in ("description", extra) and name not in _SHORT_FIELDS
                value = value[: room if is_long else min(room, LIMITS.value_characters)]
            else:
                value = _within(value, room)
            room -= len(value) if isinstance(value, str) else size(value)
            kept.setdefault(name, []).append(value)
    return kept
