"""One member of a list, cut into the texts that a value might be."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeAlias

from lxml import etree

from wrappers.extract.text import BLOCKS, HIDDEN, squeeze
from wrappers.learn.discovery.words import label_field, named_field
from wrappers.learn.display import stable_classes
from wrappers.learn.examples import Spot

_MOST_ELEMENTS = 600  # an item with more is a part of the page, not a book
_UNSEEN = HIDDEN | {"select", "svg", "noscript", "textarea", "button"}
_NAMING = ("itemprop", "class", "rel", "data-testid", "data-field")

# A place in an item. What has the same slot in each item is a column.
Slot: TypeAlias = tuple[object, ...]


class _Text(NamedTuple):
    holders: tuple[etree._Element, ...]  # from the nearest outwards
    text: str
    number: int


@dataclass(frozen=True, eq=False)
class Cell:
    """A text node, a line, or the part of a line that one element holds."""

    holders: tuple[etree._Element, ...]  # from the nearest outwards, up to the item's parent
    text: str
    slot: Slot
    span: range  # of the item's text nodes
    is_line: bool
    is_whole: bool  # its element has no other text on this line
    is_one_text: bool

    @property
    def slots(self) -> list[Slot]:
        """An element's only text also lines up with the first text of those that have more, such as a badge."""
        return (
            [self.slot, (*self.slot[:-2], False, self.slot[-1])] if self.is_whole and self.is_one_text else [self.slot]
        )

    @property
    def element(self) -> etree._Element:
        return self.holders[0]

    def spot(self, part: str | None = None) -> Spot:
        return Spot(self.element, text=part or self.text)

    def inside(self, *tags: str) -> etree._Element | None:
        return next((holder for holder in self.holders[:-1] if holder.tag in tags), None)

    def overlaps(self, other: "Cell") -> bool:
        return self.span.start < other.span.stop and other.span.start < self.span.stop


@dataclass(eq=False)
class Item:
    nodes: list[etree._Element]  # siblings
    is_run: bool = False  # the text between and after them belongs to it
    slots: dict[etree._Element, Slot] = field(default_factory=dict)

    @cached_property
    def _lines(self) -> list[list[_Text]]:
        lines: list[list[_Text]] = [[]]
        for number, (holders, text) in enumerate(self._texts()):
            if text is None:
                lines.append([])
            elif text.strip() or lines[-1]:
                lines[-1].append(_Text(holders, text, number))
        return [line for line in lines if line]

    def _texts(self) -> Iterator[tuple[tuple[etree._Element, ...], str | None]]:
        """The texts in order, with None where a line ends. Fills in the slots on its way."""
        parent = self.nodes[0].getparent()
        holders: tuple[etree._Element, ...] = (self.nodes[0] if parent is None else parent,)
        ranks = Counter[Slot]()
        for top in self.nodes:
            walk = etree.iterwalk(top, events=("start", "end"))
            for event, node in walk:
                if node.tag in BLOCKS:
                    yield holders, None
                if event == "end":
                    holders = holders[1:]
                    if node.tail and (self.is_run or node is not top):
                        yield holders, node.tail
                    continue
                # The item's own classes tell its state or its category, and a cell's place tells more than its class.
                named = node is not self.nodes[0] and node.tag != "td"
                kind = (*self.slots.get(holders[0], ()), (node.tag, min(stable_classes(node), default="") * named))
                ranks[kind] += 1
                self.slots[node], holders = (*kind, ranks[kind]), (node, *holders)
                if node.tag in _UNSEEN or len(self.slots) > _MOST_ELEMENTS:
                    walk.skip_subtree()
                elif node.text:
                    yield holders, node.text

    @cached_property
    def cells(self) -> list[Cell]:
        """In the order of their lines; in each, the smaller first."""
        ranks = Counter[object]()
        found = []
        for line in self._lines:
            filled = [text for text in line if text.text.strip()]
            groups: dict[tuple[etree._Element, ...], list[_Text]] = {}
            for text in filled:
                for level in range(len(text.holders)):
                    groups.setdefault(text.holders[level:], []).append(text)
            parts = [(text.holders, [text]) for text in filled]
            parts += sorted(groups.items(), key=lambda group: (len(group[1]), -len(group[0])))
            spans = set()
            for holders, texts in parts:
                if (span := range(texts[0].number, texts[-1].number + 1)) not in spans:
                    spans.add(span)
                    whole = len(texts) == len(groups[holders])
                    ranks[holders[0], whole] += 1
                    slot = (*self.slots.get(holders[0], ()), whole, ranks[holders[0], whole])
                    words = squeeze("".join(text.text for text in line if text.number in span))
                    found.append(Cell(holders, words, slot, span, len(texts) == len(filled), whole, len(texts) == 1))
        return found

    @cached_property
    def lines(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_line]

    @cached_property
    def elements(self) -> list[etree._Element]:
        return [*self.slots] if self._lines is not None else []

    def hint(self, cell: Cell) -> str | None:
        """The field that the markup around a text names, or the heading of its column."""
        return self._hints[cell]

    @cached_property
    def _hints(self) -> dict[Cell, str | None]:
        heights = Counter(holder for line in self.lines for holder in line.holders)
        own = {
            element: _column_field(element) or (_named(element) if heights[element] <= _room(self, element) else None)
            for element in self.elements
        }
        hints = {}
        for cell in self.cells:
            named = [name for holder in cell.holders if (name := own.get(holder))]
            # In <p class="author"><span class="name">, the name is the author's.
            hints[cell] = next((name for name in named if name != "title"), "title") if named else None
        return hints


def _room(item: Item, element: etree._Element) -> int:
    """The most lines that an element may hold for its name to be about one value, not about the whole item."""
    return -1 if element is item.nodes[0] and not item.is_run else min(4, max(len(item.lines) - 2, 1))


def _named(element: etree._Element) -> str | None:
    return next((name for key in _NAMING if (name := named_field(element.get(key, "")))), None)


def _column_field(element: etree._Element) -> str | None:
    row = element.getparent()
    if element.tag not in ("td", "th") or row is None:
        return None
    table = next(row.iterancestors("table"), None)
    # A caption may run across the columns, above their headings.
    rows = () if table is None else islice(table.iter("tr"), 4)
    head = next((other for other in rows if len(other) == len(row)), None)
    if head is None or head is row:
        return label_field(element.get("data-label", ""))
    return label_field("".join(head[row.index(element)].itertext()).strip())
