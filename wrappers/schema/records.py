"""The shape of a raw record: its repeating groups, resolved into one flat record per format."""

from collections.abc import Iterator

from wrappers.schema.text import clean, clean_paragraphs
from wrappers.schema.types import RawRecord

_MARKS_OF_A_FORMAT = ("isbn", "format", "price")
_DEEPEST_GROUP = 20


def split_formats(raw: RawRecord, depth: int = 0) -> list[RawRecord]:
    """One record for each group member with an ISBN, format or price. Its own fields outrank the outer ones.

    Plain values come out cleaned, and blank ones are dropped.
    """
    outer: RawRecord = {}
    members: list[RawRecord] = []
    for name, values in raw.items():
        name = name if name.isidentifier() and name.isascii() else clean(name)
        for value in values:
            if isinstance(value, str):
                if text := clean_paragraphs(value) if name == "description" else clean(value):
                    outer.setdefault(name, []).append(text)
            elif depth < _DEEPEST_GROUP and any(first_text(value, mark) for mark in _MARKS_OF_A_FORMAT):
                members += split_formats(value, depth + 1)
            else:
                outer.setdefault(name, []).append(value)
    return [outer | member for member in members] or [outer]


def first_text(group: RawRecord, name: str) -> str:
    """The field's first value that is not blank, cleaned; or an empty string."""
    for value in group.get(name, ()):
        if isinstance(value, str) and (text := clean(value)):
            return text
    return ""


def flatten(name: str, value: str | RawRecord) -> Iterator[tuple[str, str]]:
    """Every string in the value, under a dotted name such as `award.year`."""
    waiting = [(name, value)]
    while waiting:
        name, value = waiting.pop()
        if not isinstance(value, str):
            waiting += reversed([(f"{name}.{clean(key)}", item) for key, items in value.items() for item in items])
        elif text := clean(value):
            yield name, text
