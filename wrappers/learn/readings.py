"""From the places where a field is marked to all the rules that might read it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lxml import etree

from wrappers.config.types import Selector
from wrappers.extract.text import BLOCKS, squeeze
from wrappers.extract.values import ADDRESS_FIELDS, read_node
from wrappers.learn import candidates, segments
from wrappers.learn.cuts import Cut, cuts
from wrappers.learn.display import Display, name_of, stable_classes
from wrappers.learn.examples import Mark
from wrappers.learn.kinds import letters, span_of
from wrappers.learn.label_paths import label_paths, labels_before
from wrappers.learn.paths import Path, Step, Test, safest
from wrappers.learn.scopes import Piece, Place, Scope, lineage, text_of

_PLACES = 10
_LEVELS_UP = 3
_LONGEST_CUT = 3000
_ATTRIBUTE_RISKS = {"href": 0.9, "content": 0.5, "title": 0.7, "datetime": 0.3, "alt": 1.0}
_ASIDES = frozenset({"nav", "aside", "footer", "select", "noscript"})


@dataclass(frozen=True)
class Reading:
    """One node that holds the value, the paths to it, and the cuts that take the value from its text."""

    paths: list[Path]
    cuts: list[Cut]
    omit: Selector | None = None


def place_risk(name: str, place: Place) -> float:
    if place.attribute and name in ADDRESS_FIELDS:
        return 0 if place.attribute in ("href", "src") and place.whole else 0.5
    aside = 0.6 * any(element.tag in _ASIDES for element in lineage(place.element))
    return aside + (_ATTRIBUTE_RISKS.get(place.attribute, 1.2) if place.attribute else 0)


def best_places(name: str, mark: Mark, scope: Scope) -> list[Place]:
    return sorted(scope.find(name, mark)[:200], key=lambda place: place_risk(name, place) + 0.8 * (not place.whole))


class Reader:
    """Makes the readings of one field in one marked record."""

    def __init__(self, name: str, marks: Sequence[Mark], scope: Scope, display: Display, several: bool) -> None:
        self.name, self.scope, self.display, self.several = name, scope, display, several
        self.marks = marks
        self.values = [text_of(name, mark) for mark in marks]

    def readings(self) -> Iterator[Reading]:
        seen = set()
        for rank, place in enumerate(best_places(self.name, self.marks[0], self.scope)[:_PLACES]):
            for node, risk in self._nodes(place):
                if (node, place.attribute) not in seen:
                    seen.add((node, place.attribute))
                    yield from self._read(place, node, risk + place_risk(self.name, place) + 0.03 * rank)

    def _nodes(self, place: Place) -> Iterator[tuple[segments.Node, float]]:
        """The text node, the element around it, and the elements around that while they are of a line's size."""
        if place.attribute:
            yield place.element, 0
            return
        if len(place.pieces) == 1 and (len(place.element) or self.name in ADDRESS_FIELDS):
            yield self.scope.pieces[place.pieces[0]], 0
        for level, element in enumerate(lineage(place.element)[: _LEVELS_UP + 1]):
            yield element, level * (0.45 if self.several else 0.1)
            if element is self.scope.root or (level and element.tag in BLOCKS):
                return

    def _read(self, place: Place, node: segments.Node, risk: float) -> Iterator[Reading]:
        if isinstance(node, Piece):
            texts: dict[Selector | None, str] = {None: squeeze(node.text)}
        elif place.attribute:
            texts = {None: squeeze(node.get(place.attribute, ""))}
        else:
            texts = {omit: read_node(node, self.name, omit) for omit in (None, *self._omissions(place, node))}
        for omit, text in texts.items():
            if place.attribute and place.whole and self.name in ADDRESS_FIELDS:
                spans = [(0, len(text))]
            elif not (spans := self._spans(text)) or (omit and letters(text) != letters(self.values[0])):
                continue
            features = list(segments.text_features(text[: spans[0][0]], text[spans[-1][1] :]))
            paths = self._paths(place, node, [] if place.attribute else features, len(spans))
            yield Reading([path.riskier(risk + 0.5 * bool(omit)) for path in paths], cuts(text, spans), omit)

    def _spans(self, text: str) -> list[tuple[int, int]]:
        if len(text) > _LONGEST_CUT:
            return [(0, len(text))] * (letters(text) == letters(self.values[0]))
        spans: list[tuple[int, int]] = []
        for value in self.values:
            if span := span_of(value, text, spans[-1][1] if spans else 0):
                spans.append(span)
        return spans

    def _omissions(self, place: Place, element: etree._Element) -> list[Selector]:
        """The children that stand beside the value, such as a label or a badge, as CSS."""
        inside = {node for index in place.pieces for node in lineage(self.scope.pieces[index].parent)}
        names = set()
        for child in element:
            if child not in inside and name_of(child) == child.tag and "".join(child.itertext()).strip():
                classes = sorted(filter(re.compile(r"[A-Za-z][\w-]*").fullmatch, stable_classes(child)))
                names.add(".".join([name_of(child), *classes[:1]]))
        return [Selector("css", ", ".join(sorted(names)))] if 0 < len(names) <= 2 and place.whole else []

    def _paths(self, place: Place, node: segments.Node, features: list[Test], values_held: int) -> list[Path]:
        chain = segments.chain_to(node, self.scope.root)
        paths = list(candidates.atom_paths(chain, self.display, features))
        if self.several:
            paths = [path.riskier(0.6 * _is_placed(path)) for path in paths]
            paths += self._member_paths(chain, values_held)
        for label in labels_before(self.scope, place.pieces[0]) if place.pieces else ():
            paths += label_paths(label, node, self.scope, self.display, self.several)
        if place.attribute:
            paths = [path.then(Path((Step(f"@{place.attribute}"),))) for path in paths]
        paths = safest(path.riskier(-0.35) if self._speaks_of_field(path) else path for path in paths)
        return paths + [candidates.first_of(path).riskier(0.6 * self.several) for path in paths[:25] if path.steps]

    def _member_paths(self, chain: segments.Chain, values_held: int) -> Iterator[Path]:
        if len(self.values) > values_held:
            places = best_places(self.name, self.marks[-1], self.scope)[:_PLACES]
            others = [segments.chain_to(self._smallest(place), self.scope.root) for place in places]
            partings = [(candidates.common_depth(chain, other), other) for other in others if other]
            runs = [(at, other[at]) for at, other in sorted(partings, key=lambda pair: -pair[0])[:1] if at >= 0]
        else:
            runs = [(at, chain[at]) for at in range(len(chain))[-2:]]
        for at, last in runs:
            yield from candidates.member_paths(chain, at, last, self.display)

    def _smallest(self, place: Place) -> segments.Node:
        return self.scope.pieces[place.pieces[0]] if len(place.pieces) == 1 else place.element

    def _speaks_of_field(self, path: Path) -> bool:
        """A class or a label that holds the field's name is there for its sake."""
        said = " ".join(predicate for step in path.steps[-3:] for predicate in step.predicates).lower()
        quoted = " ".join(said.split("'")[1::2])
        return any(word[:6] in quoted for word in re.findall(r"[^\W_]{3,}", self.name.lower()))


def _is_placed(path: Path) -> bool:
    return any(test.isdecimal() or test == "last()" for step in path.steps[-1:] for test in step.predicates)
