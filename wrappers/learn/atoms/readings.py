"""From the places where a field is marked to all the rules that might read it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from lxml import etree

from wrappers.config.types import Selector, Value
from wrappers.extract.text import BLOCKS, squeeze
from wrappers.extract.values import ADDRESS_FIELDS, read_node
from wrappers.learn.atoms.cuts import Cut, Cutter
from wrappers.learn.atoms.hits import parts_of
from wrappers.learn.atoms.trials import Case
from wrappers.learn.atoms.wording import Wording
from wrappers.learn.candidates import features, levels, segments
from wrappers.learn.candidates.labels import label_paths, labels_before, opening_label_paths
from wrappers.learn.display import Display, css_name
from wrappers.learn.field_names import is_headline, is_words, speaks_of
from wrappers.learn.kinds import letters, span_of
from wrappers.learn.paths import Path, Step, Test, safest
from wrappers.learn.places import best_places, place_risk
from wrappers.learn.scopes import Piece, Place, lineage, text_of

_PLACES = 10
_MOST_PATHS = 150
_LEVELS_UP = 3
_LONGEST_CUT = 3000
_ONLY_A_LABEL = re.compile(r"[^:：\n]{1,30}[:：]\s*")

Spans = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Reading:
    """One node that holds the value, the paths to it, and the cuts that take the value from its text."""

    risk: float
    paths: Callable[[], list[Path]]
    cuts: tuple[Cut, ...]
    omit: Selector | None
    gives_value: Callable[[Cut], bool]


class Reader:
    """Makes the readings of one field in one marked record."""

    def __init__(self, name: str, case: Case, display: Display, several: bool, wording: Wording) -> None:
        self.name, self.display, self.several, self.wording = name, display, several, wording
        self.scope, self.marks = case.scope, case.marks
        self.values = [text_of(name, mark) for mark in case.marks]

    def readings(self) -> Iterator[Reading]:
        seen = set()
        for rank, place in enumerate(best_places(self.name, self.marks[0], self.scope)[:_PLACES]):
            for node, risk in self._nodes(place):
                if (node, place.attribute) not in seen:
                    seen.add((node, place.attribute))
                    yield from self._read(place, node, risk + place_risk(self.name, place) + 0.1 * min(rank, 4))

    def _nodes(self, place: Place) -> Iterator[tuple[segments.Node, float]]:
        """The text node, the element around it, and the elements around that while they are of a line's size."""
        if place.attribute:
            yield place.element, 0
            return
        if len(place.pieces) == 1 and (len(place.element) or self.name in ADDRESS_FIELDS):
            yield self.scope.pieces[place.pieces[0]], 0
        # The next record's publisher may have no page to link to.
        may_be_unlinked = place.element.tag == "a" and not (self.several or is_headline(self.name))
        for level, element in enumerate(lineage(place.element)[: _LEVELS_UP + 1]):
            yield element, level * (0.45 if self.several else 0.3) + 0.15 * (may_be_unlinked and not level)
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
                cuts, spans = [Cut()], [(0, len(text))]
            elif not (spans := self._spans(text)) or (omit and letters(text) != letters(self.values[0])):
                continue
            else:
                cuts = Cutter(self.wording, is_words(self.name)).cuts(text, spans)
            own = risk + 0.4 * bool(omit) + _cutting_risk(place, node, text[: spans[0][0]], text[spans[-1][1] :])
            if cuts:
                paths = partial(self._paths, place, node, text, spans, own)
                yield Reading(own, paths, tuple(cuts), omit, cache(partial(_gives, text, spans)))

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
        beside = (child for child in element if child not in inside and "".join(child.itertext()).strip())
        names = {name for child in beside if (name := css_name(child))} if place.whole and len(element) < 50 else ()
        return [Selector("css", ", ".join(sorted(names)))] if 0 < len(names) <= 2 else []

    def _paths(self, place: Place, node: segments.Node, text: str, spans: Spans, risk: float) -> list[Path]:
        chain = segments.chain_to(node, self.scope.root)
        tests = [] if place.attribute else list(self._features(node, text, spans))
        paths = list(levels.atom_paths(chain, self.display, tests))
        if self.several:
            members = list(self._member_paths(chain, len(spans)))
            paths += members + [path.where(test, "text feature") for path in members[:8] for test in tests]
        for label in labels_before(self.scope, place.pieces[0]) if place.pieces else ():
            if self.wording.is_fixed(label.words + ":" * label.is_clear):
                paths += label_paths(label, node, self.scope, self.display, self.several)
        if (
            not place.attribute
            and _ONLY_A_LABEL.fullmatch(opening := text[: spans[0][0]])
            and self.wording.is_fixed(opening)
        ):
            paths += opening_label_paths(node, opening, self.display)
        if self.several:
            paths = [path.riskier(0.6) if Path(path.steps[-1:]).is_placed else path for path in paths]
        ending = Path((Step(f"@{place.attribute}"),) if place.attribute else ())
        # The position path is the riskiest, and the one that is sure to give just this node.
        last_resort = levels.three_levels(chain, self.display)[-1].then(ending).riskier(0.6 * self.several)
        paths = [*safest(path.then(ending) for path in paths)[:_MOST_PATHS], last_resort]
        paths = safest(path.riskier(risk - 0.35 * speaks_of(self.name, " ".join(path.literals))) for path in paths)
        return paths + [levels.first_of(path).riskier(0.6 * self.several) for path in paths[:25] if path.steps]

    def _features(self, node: segments.Node, text: str, spans: Spans) -> Iterator[Test]:
        yield from features.text_features(text[: spans[0][0]], text[spans[-1][1] :], self.wording.is_fixed)
        yield from features.role_features(node, self.name)
        yield from features.link_features(node, self.values[0]) if self.name not in ADDRESS_FIELDS else ()
        if not is_words(self.name):
            yield from features.unit_features(self.values[0])

    def _member_paths(self, chain: segments.Chain, values_held: int) -> Iterator[Path]:
        if len(self.values) > values_held:
            places = best_places(self.name, self.marks[-1], self.scope)[:_PLACES]
            others = [segments.chain_to(self._smallest(place), self.scope.root) for place in places]
            partings = [(levels.common_depth(chain, other), other) for other in others if other]
            runs = [(at, other[at]) for at, other in sorted(partings, key=lambda pair: -pair[0])[:1] if at >= 0]
        else:
            runs = [(at, chain[at]) for at in range(len(chain))[-2:]]
        for at, last in runs:
            yield from levels.member_paths(chain, at, last, self.display)

    def _smallest(self, place: Place) -> segments.Node:
        return self.scope.pieces[place.pieces[0]] if len(place.pieces) == 1 else place.element


def _cutting_risk(place: Place, node: segments.Node, before: str, after: str) -> float:
    """Where tags set the value apart, they are safer than a cut, unless that only takes off a label."""
    if (
        place.attribute
        or isinstance(node, Piece)
        or not letters(after if _ONLY_A_LABEL.fullmatch(before) else before + after)
    ):
        return 0
    if place.whole:
        return 0.8
    return (
        0.7
        if node is not place.element and "\n" in before + after
        else 0.3 * (len(node) > 0 and len(place.pieces) == 1)
    )


def _gives(text: str, spans: Spans, cut: Cut) -> bool:
    parts = parts_of(Value(regex=cut.regex, split=cut.split), text)
    wanted = (text[start:end] for start, end in spans)
    return list(dict.fromkeys(map(letters, parts))) == list(dict.fromkeys(map(letters, wanted)))
