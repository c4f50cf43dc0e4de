"""What the records that nobody marked say about a rule: a field should keep its looks and its kind of value."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from lxml import etree

from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.display import look_alike
from wrappers.learn.kinds import kind_of, letters

MISSING = 1.0  # a doubt below this says that a value is better than none
_NEAR_KINDS = ({"price", "number"}, {"code", "number"}, {"code", "isbn"}, {"code", "date"}, {"code", "price"})


@dataclass(frozen=True)
class Found:
    """What a rule finds in one record."""

    nodes: Sequence[Any]
    values: Sequence[str]


def element_of(node: Any) -> etree._Element:
    """The element that a selected text or attribute belongs to."""
    if isinstance(node, etree._Element):
        return node
    element: etree._Element = node.getparent().getparent() if node.is_tail else node.getparent()
    return element


def _label_of(node: Any) -> str | None:
    """The words before a node, if a colon shows them to be a label."""
    if not isinstance(node, etree._Element) and node.is_tail:
        text = "".join(node.getparent().itertext())
    else:
        element = element_of(node)
        previous, parent = element.getprevious(), element.getparent()
        if previous is not None:
            text = (previous.tail or "").strip() or "".join(previous.itertext())
        else:
            text = "" if parent is None else parent.text or ""
    text = text.strip()
    return letters(text) if len(text) < 30 and text.endswith((":", "：")) else None


class Expectation:
    """What a field looks like where it was marked."""

    def __init__(self, name: str, marked: Sequence[Found], several: bool, is_cut: bool) -> None:
        values = [value for found in marked for value in found.values]
        self.is_address = name in ADDRESS_FIELDS
        self.kinds = {kind_of(value) for value in values}
        self.longest = 4 * max(map(len, values)) + 120
        self.has_lines = any("\n" in value for value in values)
        self.most = None if several else max(len(set(found.values)) for found in marked)
        self.elements = [element_of(node) for found in marked for node in found.nodes][:8]
        self.labels = {_label_of(node) for found in marked for node in found.nodes}
        self.is_cut = is_cut

    def doubt(self, found: Found, taken: Collection[str]) -> float:
        """0 where all is as expected. `taken` are the values that other fields read in this record."""
        if not found.values:
            return MISSING
        doubt = max(self._value_doubt(value) + 1.5 * (value in taken) for value in found.values)
        if self.most is not None and len(found.values) > self.most:
            doubt += 0.8 if len(set(found.values)) > self.most else 0.1
        return doubt + max(map(self._node_doubt, found.nodes[:5]))

    def _value_doubt(self, value: str) -> float:
        if self.is_address:
            return 1.5 * value.startswith(("#", "javascript:", "data:"))
        doubt = 0.7 * value.endswith(("...", "…")) + 0.6 * (len(value) > self.longest)
        doubt += 0.6 * ("\n" in value and not self.has_lines) + 1.5 * (
            value.endswith((":", "：")) or not letters(value)
        )
        kind = kind_of(value)
        if kind in self.kinds:
            return doubt
        if any({kind, expected} in _NEAR_KINDS for expected in self.kinds):
            return doubt + 0.3
        if "text" in self.kinds:  # a title may be a number
            return doubt + (1.5 if self.is_cut or kind in ("price", "isbn") else 0.7)
        return doubt + (0.8 if kind == "text" and any(map(str.isdigit, value)) and not self.is_cut else 1.5)

    def _node_doubt(self, node: Any) -> float:
        if self.is_cut and "text" not in self.kinds:
            return 0
        element = element_of(node)
        doubt = 0 if any(look_alike(element, marked) for marked in self.elements) else 1.05
        if None not in self.labels and (label := _label_of(node)) is not None:
            doubt += 1.5 * all(label[:4] != known[:4] for known in self.labels if known is not None)
        return doubt
