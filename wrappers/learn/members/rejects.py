"""Rejected records. One stands for the others of its kind; what no path can avoid is skipped by its value."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from lxml import etree

from wrappers.config.types import Filter, Rules
from wrappers.extract.records import extract, wanted
from wrappers.extract.text import squeeze
from wrappers.learn.candidates import segments
from wrappers.learn.display import Display, name_of, stable_classes
from wrappers.learn.examples import Example, leaves
from wrappers.learn.field_names import is_headline
from wrappers.learn.kinds import letters
from wrappers.learn.lesson import Lesson, Marked
from wrappers.learn.members.likeness import HEADINGS, same_home
from wrappers.learn.paths import Test, quoted
from wrappers.learn.scopes import text_of
from wrappers.schema.types import RawRecord


class Reject:
    """What sets a rejected node apart from the marked ones: a class, a rare part, or else the list it is in."""

    def __init__(
        self, node: etree._Element, example: Example, marked: Sequence[etree._Element], display: Display
    ) -> None:
        self.node, self.example, self._marked, self._display = node, example, marked, display
        self._classes = stable_classes(node).difference(*map(stable_classes, marked))
        siblings = [
            self._parts(each) for side in (True, False) for each in islice(node.itersiblings(preceding=side), 10)
        ]
        foreign = self._parts(node).difference(*map(self._parts, marked))
        self._rare = {part for part in foreign if 2 * sum(part in parts for parts in siblings) < len(siblings)}

    def stands_for(self, node: etree._Element) -> bool:
        if node is self.node or node in self._marked:
            return node is self.node
        if self._classes:
            return self._classes <= stable_classes(node)
        if not any(same_home(self.node, marked) for marked in self._marked):
            return same_home(node, self.node)
        if self._rare:
            return self._rare <= self._parts(node)
        return _section(node) == _section(self.node) and _section(node) not in map(_section, self._marked)

    def contrasts(self, node: etree._Element) -> Iterator[Test]:
        """What is true of a record, and not of the rejected one."""
        ours, theirs = ({test.xpath: test for test in self._display.tests(each)} for each in (node, self.node))
        yield from (Test(f"not({test})", 0.3 + theirs[test].risk) for test in theirs if test not in ours)
        own, foreign = self._parts(node), self._parts(self.node)
        yield from (Test(f"not({part})", 1.0) for part in sorted(foreign - own))
        yield from (Test(part, 1.2) for part in sorted(own - foreign))
        yield from heading_tests(node)

    def _parts(self, node: etree._Element) -> set[str]:
        parts = islice(node.iterdescendants(), 60)
        return {f".//{segments.attribute_path([part], self._display).xpath}" for part in parts}


def _section(node: etree._Element) -> object:
    return node.getparent(), next(node.itersiblings(*HEADINGS, preceding=True), None)


def heading_tests(node: segments.Node) -> Iterator[Test]:
    """The words of the heading that a list stands under."""
    if not isinstance(node, etree._Element):
        return
    before, own = node.itersiblings(*HEADINGS, preceding=True), node.iterchildren(*HEADINGS)
    for heading, axis in ((next(before, None), "preceding-sibling::"), (next(own, None), "")):
        if heading is not None and (words := quoted(squeeze("".join(heading.itertext()))[:30])):
            yield Test(f"{axis}{name_of(heading)}[1][contains(normalize-space(),{words})]", 1.0)


def skips(lesson: Lesson, rules: Rules, rejects: Sequence[Marked], records: Sequence[Marked]) -> tuple[Filter, ...]:
    """A filter for each rejected record that the rules still find."""
    filters: list[Filter] = []
    # A teaser that the path avoids may have the same values as a true record.
    for reject in (reject for reject in rejects if reject.example not in lesson.avoided):
        found = wanted(extract(rules, reject.scope.page).records, tuple(filters))
        caught = [record for record in found if _holds(record, reject)]
        if not caught:
            continue
        if skip := _skip(caught[0], found, records):
            filters.append(skip)
        else:
            lesson.warn(f"{reject.example.name}: no safe rule tells this from the records.")
    return tuple(filters)


def _holds(record: RawRecord, marked: Marked) -> bool:
    """A click may reject a whole record, whose text then holds the field's."""
    texts = {name: [letters(value) for value in values if isinstance(value, str)] for name, values in record.items()}
    marks = [(name, letters(text_of(name, mark)), isinstance(mark, str)) for name, mark in leaves(marked.marks)]
    return any(texts.get(name) for name, _, _ in marks) and all(
        any(text == spelled if is_typed else text in spelled for text in texts[name])
        for name, spelled, is_typed in marks
        if texts.get(name)
    )


def _skip(record: RawRecord, found: Sequence[RawRecord], marked: Sequence[Marked]) -> Filter | None:
    """By a value that no other record has."""
    if any(_holds(record, example) for example in marked):
        return None
    for name in sorted(record, key=lambda name: not is_headline(name)):
        value = record[name][0]
        if isinstance(value, str) and all(other == record or value not in other.get(name, ()) for other in found):
            return Filter(name, "^" + re.escape(value).replace("\\ ", " ").replace("\\\n", r"\n") + "$", keep=False)
    return None
