"""The pages in the studio, and what a person has marked on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from lxml import etree

from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.learn.examples import Spot
from wrappers.learn.scopes import Scope

MOST_ELEMENTS = 40_000

Part: TypeAlias = Literal["list", "detail"]
# "among": the record may have further values; "only": it has no others; "none": it has none; "reject": it is no record
Claim: TypeAlias = Literal["among", "only", "none", "reject"]


class RefusedError(InputError):
    """The studio cannot do what was asked. `cause` is a key, which the page puts into the visitor's language."""


@dataclass(frozen=True, eq=False)
class Sheet:
    """A page whose elements are numbered. A click comes back as a number, so the browser's own tree never matters."""

    page: Page
    part: Part

    @cached_property
    def elements(self) -> list[etree._Element]:
        return [] if self.page.is_json or self.page.is_xml else list(self.page.tree.iter())

    @cached_property
    def numbers(self) -> dict[etree._Element, int]:
        return {element: number for number, element in enumerate(self.elements)}

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.page, self.elements[0], {})

    @property
    def is_clickable(self) -> bool:
        return 0 < len(self.elements) <= MOST_ELEMENTS


@dataclass(frozen=True)
class Mark:
    sheet: Sheet
    number: int
    path: tuple[str, ...]  # the field's name, after those of the groups that it is in
    text: str | None = None  # the part of the element that is meant
    claim: Claim = "among"
    attribute: str | None = None

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def element(self) -> etree._Element:
        return self.sheet.elements[self.number]

    @property
    def spot(self) -> Spot:
        return Spot(self.element, self.attribute, self.text)
