"""What the learner is told: records that are marked on pages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from lxml import etree

from wrappers.extract.page import Page


@dataclass(frozen=True)
class Spot:
    """A value whose place is known, as after a click: an element of `page.tree`, or one of its attributes."""

    element: etree._Element
    attribute: str | None = None
    text: str | None = None  # the part that is meant; by default, all of it


# A string is looked for on the page, where it may stand several times.
Mark: TypeAlias = str | Spot
Marks: TypeAlias = Mapping[str, Sequence["Mark | Marks"]]


@dataclass(frozen=True)
class Example:
    """One record. Examples on the same page share its `Page` object."""

    page: Page
    fields: Marks
    reject: bool = False  # it stands on the page, but is not a record
    partial: bool = False  # the record may have fields and values that are not marked
    where: str = ""  # what to call it in a message, such as a file and line

    @property
    def name(self) -> str:
        return self.where or self.page.name


def leaves(marks: Marks) -> Iterator[tuple[str, Mark]]:
    """Every marked value with its field's name, at any depth."""
    for name, values in marks.items():
        for value in values:
            yield from leaves(value) if isinstance(value, Mapping) else [(name, value)]
