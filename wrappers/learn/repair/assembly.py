"""Putting rules together: for each field the old rule while it works, and else the best one that is proven."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from wrappers.config.types import Field, Group, Selector, Value
from wrappers.errors import ExtractError
from wrappers.extract.records import members, read_record
from wrappers.extract.selectors import Node, select
from wrappers.learn.repair.checking import Tally, tally
from wrappers.learn.repair.known import Known, Row
from wrappers.learn.repair.sight import Sight

_Rule: TypeAlias = tuple[Field | Group, ...]  # several elements may fill one field

_CLEARLY_BETTER = 1.04
_NEARLY_ALL = 0.9
_PRICE = r"[$£€¥￥₩] ?\d(?:[\d.,]*\d)?|\d(?:[\d.,]*\d)? ?[元円원€]"


class Assembly:
    """The fields for the records that `frame` selects in the documents of the pages."""

    def __init__(
        self, frame: Group, old: Sequence[Field | Group], documents: Mapping[Sight, Sight], known: Known
    ) -> None:
        self._frame, self._old, self._known = frame, old, known
        self._nodes = [(sight, node) for sight, document in documents.items() for node in _nodes(frame, document)]
        self._chosen: dict[str, _Rule] = {}
        self._partners: list[Row | None] = []

    def group(self, names: Sequence[str], learned: Sequence[Group]) -> Group:
        """Each field may come from another of the learned groups."""
        rows = self._read((*self._old, *(rule for group in learned for rule in group.fields)))
        partners = self._known.partners(rows)
        self._partners = [partners.get(row) for row in rows]
        # Titles go first, as a link is looked for around them, and templates last, as they use other fields.
        for name in sorted(names, key=lambda name: (name != "title", any(map(_has_template, _named(name, self._old))))):
            self._chosen[name] = self._best(name, learned)
        return replace(self._frame, fields=tuple(rule for name in names for rule in self._chosen[name]))

    def _read(self, rules: Sequence[Field | Group]) -> list[Row]:
        # Rules for JSON cannot be run on markup that has taken its place.
        group = Group("", None, tuple(rule for rule in rules if all(_runs(rule, node) for _, node in self._nodes[:1])))
        return [Row(read_record(group, node), sight) for sight, node in self._nodes]

    def _tried(self, name: str, rule: _Rule) -> tuple[Tally, list[Row]]:
        helpers = [one for chosen in self._chosen.values() for one in chosen] if any(map(_has_template, rule)) else []
        rows = self._read([*helpers, *rule])
        partners = {row: book for row, book in zip(rows, self._partners, strict=True) if book}
        return tally(name, rows, partners, self._known), rows

    def _best(self, name: str, learned: Sequence[Group]) -> _Rule:
        old = _named(name, self._old)
        before = self._tried(name, old)[0]
        if before.is_proven and before.is_flawless:
            return old
        rivals = dict.fromkeys(self._rivals(name, old, [_named(name, group.fields) for group in learned]))
        tallies = {rule: self._tried(name, rule)[0] for rule in rivals}
        best = max((rule for rule in tallies if tallies[rule].is_proven), key=lambda r: tallies[r].worth, default=None)
        if best and not (before.is_proven and tallies[best].worth < _CLEARLY_BETTER * before.worth):
            return best
        if before.is_proven:
            return old
        # No known value vouches for any rule: the values have all changed, or the page no longer shows them.
        if before.is_flawless and before.stale and (name != "link" or self._is_one_each(name, old)):
            return old
        was_given = any(book and name in book.record for book in self._partners)
        guesses = ((Field(name, value),) for value in self._guesses(name) if was_given and not self._known.single)
        return next(
            (rule for rule in guesses if self._is_one_each(name, rule)), old if before.wrong + before.stale == 0 else ()
        )

    def _rivals(self, name: str, old: _Rule, learned: Sequence[_Rule]) -> Iterator[_Rule]:
        for rule in filter(None, learned):
            first = rule[0]
            if isinstance(first, Field) and len(rule) == 1:
                yield from _moved(name, old, first.value)
            elif isinstance(first, Group) and old and isinstance(old[0], Group):
                kept = (part for part in old[0].fields if not _named(part.name, first.fields))
                yield (replace(first, fields=(*first.fields, *kept)),)
            yield rule
        # After columns have swapped, the rule of another field is this one's.
        for other in self._old:
            if isinstance(other, Field) and other.name != name and other.value.selector:
                yield from _moved(name, old, other.value)

    def _guesses(self, name: str) -> Iterator[Value]:
        """For a field whose known values have all changed, as links do when a site moves."""
        if name == "link":
            for rule in self._chosen.get("title", ()):
                if isinstance(rule, Field) and (selector := rule.value.selector) and selector.kind == "xpath":
                    yield Value(Selector("xpath", f"({selector.expression})/ancestor-or-self::a/@href"))
                    yield Value(Selector("xpath", f"({selector.expression})//a/@href"))
            yield Value(Selector("xpath", "(descendant-or-self::a/@href)[1]"))
        elif name == "cover":
            yield Value(Selector("css", "img"))
        elif name == "price":
            yield Value(Selector("xpath", ".//text()[not(ancestor::del or ancestor::s)]"), regex=_PRICE)

    def _is_one_each(self, name: str, rule: _Rule) -> bool:
        counted, rows = self._tried(name, rule)
        values = [row.facts[name] for row in rows if name in row.facts]
        is_single = all(len(facts) == 1 for facts in values)
        is_own = name == "price" or len({key for facts in values for key in facts}) >= _NEARLY_ALL * len(values)
        had = sum(1 for book in self._partners if book and name in book.record)
        return counted.wrong == 0 and is_single and is_own and counted.stale + counted.right >= _NEARLY_ALL * had


def _nodes(frame: Group, document: Sight) -> list[Node]:
    with suppress(ExtractError):
        return members(frame, (select(frame.selector, document.page) or []) if frame.selector else [document.page])
    return []


def _runs(rule: Field | Group, node: Node) -> bool:
    with suppress(ExtractError):
        read_record(Group("", None, (rule,)), node)
        return True
    return False


def _named(name: str, rules: Sequence[Field | Group]) -> _Rule:
    return tuple(rule for rule in rules if rule.name == name)


def _has_template(rule: Field | Group) -> bool:
    return isinstance(rule, Field) and rule.value.template is not None


def _moved(name: str, old: _Rule, place: Value) -> Iterator[_Rule]:
    """The old rule's cuts, template and constant fallback, on the value from another place."""
    before = old[0].value if old and isinstance(old[0], Field) else Value()
    fallbacks = (*place.fallbacks, *(fallback for fallback in before.fallbacks if fallback.constant))
    yield (Field(name, replace(before, selector=place.selector, constant=None, omit=place.omit, fallbacks=fallbacks)),)
    yield (Field(name, replace(place, template=before.template, fallbacks=fallbacks)),)
