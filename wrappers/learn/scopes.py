"""A page or a record as a place in which to look for marked values."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from lxml import etree

from wrappers.extract.page import Page
from wrappers.extract.runs import Run
from wrappers.extract.text import HIDDEN, image_address, squeeze
from wrappers.extract.values import ADDRESS_FIELDS, read_node
from wrappers.learn.examples import Mark, Spot
from wrappers.learn.kinds import letters, span_of

_MOST_OCCURRENCES = 2000
_NOT_VALUES = ("class", "style", "on", "xmlns", "{")


@dataclass(frozen=True)
class Piece:
    """A text node, which lxml keeps as the text or the tail of an element."""

    owner: etree._Element
    is_tail: bool

    @property
    def text(self) -> str:
        return (self.owner.tail if self.is_tail else self.owner.text) or ""

    @property
    def parent(self) -> etree._Element:
        parent = self.owner.getparent() if self.is_tail else None
        return self.owner if parent is None else parent


@dataclass(frozen=True)
class Place:
    """One occurrence of a value: in an attribute, or in the text of the smallest element that holds it."""

    element: etree._Element
    whole: bool  # it fills the attribute or the text nodes that it touches
    attribute: str | None = None
    pieces: range = range(0)  # indexes into Scope.pieces


def text_of(name: str, mark: Mark) -> str:
    if isinstance(mark, str):
        return squeeze(mark)
    if mark.text is not None:
        return squeeze(mark.text)
    if mark.attribute:
        return squeeze(mark.element.get(mark.attribute, ""))
    return squeeze(read_node(_clicked(name, mark), name))


def _clicked(name: str, spot: Spot) -> etree._Element:
    """A click on a link lands on whatever is inside it."""
    return next(spot.element.iterancestors("a"), spot.element) if name == "link" else spot.element


def lineage(element: etree._Element) -> list[etree._Element]:
    return [element, *element.iterancestors()]


class Scope:
    def __init__(self, page: Page, root: etree._Element, copies: dict[etree._Element, etree._Element]) -> None:
        self.page = page
        self.root = root
        self.copies = copies  # inside a run, the page's elements to those that stand for them
        self._found: dict[tuple[str, Mark], list[Place]] = {}

    def inner(self, member: etree._Element | Run) -> "Scope":
        if not isinstance(member, Run):
            return Scope(self.page, member, self.copies)
        root = member.element()
        originals = (node for sibling in member.siblings for node in sibling.iter())
        copies = {member.parent: root, **dict(zip(originals, root.iterdescendants(), strict=True))}
        return Scope(self.page, root, copies | {old: copies[new] for old, new in self.copies.items() if new in copies})

    @property
    def is_page(self) -> bool:
        return self.root is self.page.tree

    @cached_property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @cached_property
    def pieces(self) -> list[Piece]:
        """The text nodes that a reader sees, in order."""
        found = []
        walk = etree.iterwalk(self.root, events=("start", "end"))
        for event, node in walk:
            if event == "start" and node.tag in HIDDEN:
                walk.skip_subtree()
            elif (node.text or "").strip() if event == "start" else node is not self.root and (node.tail or "").strip():
                found.append(Piece(node, event == "end"))
        return found

    @cached_property
    def _letters(self) -> tuple[str, list[int]]:
        """All the text as one string, and where each piece starts in it."""
        parts = [letters(piece.text) for piece in self.pieces]
        return "".join(parts), [0, *accumulate(map(len, parts))]

    @cached_property
    def _attributes(self) -> list[tuple[etree._Element, str, str, str]]:
        pairs = ((node, name, text) for node in self.root.iter() for name, text in node.items())
        return [
            (node, name, text, letters(text))
            for node, name, text in pairs
            if not name.startswith(_NOT_VALUES) and len(text) < 5000 and name.replace("-", "_").isidentifier()
        ]

    def find(self, name: str, mark: Mark) -> list[Place]:
        """Every occurrence of a field's value, those that stand alone first."""
        if (name, mark) not in self._found:
            value = text_of(name, mark)
            places = list(self._in_attributes(name, value))
            if not (places and name in ADDRESS_FIELDS):
                places = [*self._in_text(value), *places]
            if isinstance(mark, Spot):
                places = [place for place in places if self._is_at(place, name, mark)]
            self._found[name, mark] = sorted(places, key=lambda place: not place.whole)
        return self._found[name, mark]

    def _is_at(self, place: Place, name: str, spot: Spot) -> bool:
        element = _clicked(name, spot)
        at_element = self.copies.get(element, element) in lineage(place.element)
        return at_element and spot.attribute in (None, place.attribute)

    def _in_text(self, value: str) -> Iterator[Place]:
        wanted, (text, starts) = letters(value), self._letters
        if not wanted:  # nothing but signs, such as a row of stars
            alone = (index for index, piece in enumerate(self.pieces) if squeeze(piece.text) == value)
            yield from (Place(self.pieces[index].parent, True, pieces=range(index, index + 1)) for index in alone)
            return
        start = -1
        for _ in range(_MOST_OCCURRENCES):
            if (start := text.find(wanted, start + 1)) < 0:
                return
            end = start + len(wanted)
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
            whole = starts[first] == start and starts[last + 1] == end
            if whole or span_of(value, " ".join(piece.text for piece in self.pieces[first : last + 1])):
                holders = lineage(self.pieces[last].parent)
                element = next(node for node in lineage(self.pieces[first].parent) if node in holders)
                yield Place(element, whole, pieces=range(first, last + 1))

    def _in_attributes(self, name: str, value: str) -> Iterator[Place]:
        wanted = letters(value)
        if not wanted:
            return
        near = [entry for entry in self._attributes if wanted in entry[3]]
        whole = [Place(node, True, key) for node, key, _, spelled in near if spelled == wanted]
        if name in ADDRESS_FIELDS and not whole and value.startswith("http"):
            # A browser copies the whole address, where the page has only its end.
            ends = (entry for entry in self._attributes if entry[3] and wanted.endswith(entry[3]))
            whole = [Place(node, True, key) for node, key, text, _ in ends if self.page.resolve(text) == value]
        if name == "cover" and not whole:  # it may be a background
            styled = (node for node in self.root.iter() if value in node.get("style", ""))
            whole = [Place(node, True) for node in styled if image_address(node) == value]
        yield from whole
        if not (whole and name in ADDRESS_FIELDS):
            parts = (entry for entry in near[:_MOST_OCCURRENCES] if entry[3] != wanted)
            yield from (Place(node, False, key) for node, key, text, _ in parts if span_of(value, text))
