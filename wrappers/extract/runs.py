"""Records that have no element of their own, but span siblings: `dt` and `dd`, two rows, the text between rules."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from lxml import etree

from wrappers.config.types import Span


@dataclass
class Run:
    parent: etree._Element
    text: str | None = None  # what stands before the first sibling
    siblings: list[etree._Element] = field(default_factory=list)

    def element(self) -> etree._Element:
        """A copy of the run in an element of its own, so that no field can reach into the next record."""
        holder = self.parent.makeelement("run", nsmap=self.parent.nsmap)
        holder.text = self.text
        holder.extend(map(deepcopy, self.siblings))
        return holder


def runs(selected: Sequence[object], span: Span) -> Iterator[Run]:
    """A run ends before the next selected sibling, or with its parent."""
    elements = [node for node in selected if isinstance(node, etree._Element)]
    boundaries = set(elements)
    for parent in dict.fromkeys(element.getparent() for element in elements):
        if parent is not None:
            yield from _runs_in(parent, boundaries, span)


def _runs_in(parent: etree._Element, boundaries: set[etree._Element], span: Span) -> list[Run]:
    found = [Run(parent, parent.text)]
    for child in parent:
        if child not in boundaries:
            found[-1].siblings.append(child)
        elif span == "from":
            found.append(Run(parent, None, [child]))
        else:
            found.append(Run(parent, child.tail))
    return found[1:] if span == "from" else found
