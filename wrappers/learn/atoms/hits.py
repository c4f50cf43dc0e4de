"""The values that a rule reads in a record, each with what can be seen around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from wrappers.config.types import Selector, Value
from wrappers.errors import ExtractError
from wrappers.extract.selectors import Node, select
from wrappers.extract.values import finished, read_node
from wrappers.learn.display import css_name
from wrappers.learn.kinds import letters
from wrappers.learn.scopes import Scope

FORMATTING = frozenset({"wbr", "em", "i", "b", "strong", "sup", "sub", "mark", "font"})
_EMPHASIS = re.compile(r"highl|hilit|\bhl\b|keyword|match|mark|search|query|red\b|nobr|nowrap|caps", re.IGNORECASE)
_MOST_NODES = 200


def _spelled(element: etree._Element) -> str:
    return letters("".join(element.itertext()))


@dataclass(frozen=True, eq=False)
class Hit:
    node: Node
    text: str  # all that was read from the node
    value: str

    @property
    def is_cut(self) -> bool:
        return self.value != self.text

    @cached_property
    def element(self) -> etree._Element:
        """The node, or the element that a selected text or attribute belongs to."""
        if isinstance(self.node, etree._Element):
            return self.node
        element: etree._Element = self.node.getparent().getparent() if self.node.is_tail else self.node.getparent()
        return element

    @cached_property
    def holder(self) -> etree._Element:
        """The smallest element that holds the value."""
        holder, wanted = self.element, letters(self.value)
        while self.node is self.element and wanted:
            inner = next((child for child in holder if wanted in _spelled(child)), None)
            if inner is None:
                break
            holder = inner
        return holder

    @cached_property
    def parts(self) -> dict[str, bool]:
        """The named elements inside the value, as CSS, and whether each stands at its start or end."""
        parts: dict[str, bool] = {}
        whole = letters(self.value)
        for part in self.holder.iterdescendants() if self.node is self.element else ():
            is_named = part.get("class") or part.get("style") or part.tag == "small"
            if is_named and (name := css_name(part)) and (text := _spelled(part)) and text in whole:
                is_apart = part.tag != "a" and not _EMPHASIS.search(part.get("class", ""))
                parts[name] = parts.get(name) or (is_apart and (whole.startswith(text) or whole.endswith(text)))
        return parts

    @cached_property
    def touching(self) -> frozenset[str]:
        """The sides on which the value may have been broken off: at a letter, or at a tag within a sentence."""
        before, _, after = self.text.partition(self.value)
        sides = {side for side, letter in (("left", before[-1:]), ("right", after[:1])) if letter.isalnum()}
        if self.value[-1].isdigit() and re.match(r"[-/.,]\d", after):
            sides.add("right")
        if self.node is not self.element and not self.node.is_attribute:
            owner = self.node.getparent()
            beside = (owner, owner.getnext()) if self.node.is_tail else (None, next(iter(owner), None))
            tags = (None if node is None else node.tag for node in beside)
            sides |= {side for side, tag in zip(("tag before", "tag after"), tags, strict=True) if tag in FORMATTING}
        elif self.node is self.element and self.node.tag in FORMATTING:
            previous, parent = self.node.getprevious(), self.node.getparent()
            lead = previous.tail if previous is not None else None if parent is None else parent.text
            if letters((lead or "") + (self.node.tail or "")):
                sides.add("text beside")
        return frozenset(sides)

    @cached_property
    def label(self) -> str | None:
        """The words before the value, if a colon shows them to be a label."""
        if self.is_cut and letters(text := self.text.partition(self.value)[0]):
            text = re.split(r"\s(?=[^\s:：])", text.strip())[-1]
        elif self.node is not self.element and self.node.is_tail:
            text = "".join(self.node.getparent().itertext())
        elif (previous := self.element.getprevious()) is not None:
            text = (previous.tail or "").strip() or "".join(previous.itertext())
        else:
            text = "" if (parent := self.element.getparent()) is None else parent.text or ""
        text = text.strip()
        return text if len(text) < 30 and text.endswith((":", "：")) else None

    @cached_property
    def lead(self) -> str:
        """A bare word or two that the text opens with before the value, such as `by`."""
        before = self.text.partition(self.value)[0].strip()
        return before if re.fullmatch(r"[^\W\d]{1,12}(?: [^\W\d]{1,12})?", before) else ""


class Runner:
    """Runs candidates for one field. Most of them meet the same nodes, so each step is remembered."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._nodes: dict[tuple[Selector | None, Scope], Sequence[Node]] = {}
        self._texts: dict[tuple[object, Selector | None], str] = {}
        self._hits: dict[tuple[object, Selector | None, str | None, str | None], list[Hit]] = {}

    def nodes(self, selector: Selector | None, scope: Scope) -> Sequence[Node]:
        if (selector, scope) not in self._nodes:
            self._nodes[selector, scope] = (selector and select(selector, scope.root)) or ()
        return self._nodes[selector, scope]

    def hits(self, value: Value, scope: Scope) -> list[Hit]:
        return [hit for node in self.nodes(value.selector, scope)[:_MOST_NODES] for hit in self._read(value, node)]

    def _read(self, value: Value, node: Node) -> list[Hit]:
        # A text node compares as its text, wherever it stands.
        identity = (node.getparent(), node.is_tail, node.attrname) if isinstance(node, str) else node  # type: ignore[attr-defined]
        key = (identity, value.omit, value.regex, value.split)
        if key not in self._hits:
            if key[:2] not in self._texts:
                self._texts[key[:2]] = read_node(node, self._name, value.omit)
            text = self._texts[key[:2]]
            self._hits[key] = [Hit(node, text, part) for part in parts_of(value, text)]
        return self._hits[key]


def parts_of(value: Value, text: str) -> list[str]:
    try:
        return finished(value, None, [text])
    except ExtractError:  # the cut is too slow for this text
        return []
