"""Rules for JSON: the array that holds the known books, and the paths that give their values."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from wrappers.config.types import Field, Group, Selector, Value
from wrappers.extract.documents import json_text
from wrappers.extract.page import Page
from wrappers.extract.selectors import select
from wrappers.extract.values import ADDRESS_FIELDS, read_values
from wrappers.learn.discovery.data.documents import arrays
from wrappers.learn.discovery.data.fields import Keys, expression
from wrappers.learn.kinds import letters
from wrappers.learn.repair.known import Known, Row
from wrappers.learn.repair.sight import Sight
from wrappers.learn.repair.values import PRICES, fact
from wrappers.schema.types import RawRecord

_Case: TypeAlias = tuple[Any, RawRecord]  # a JSON value, and the record that it should give

_DEEPEST = 12
_MOST_CASES, _MOST_ARRAYS, _MOST_PATHS = 30, 3, 8


def found_groups(
    known: Known, documents: Mapping[Sight, Sight], old: Sequence[Field | Group], names: Sequence[str]
) -> Iterator[Group]:
    """`documents` has the JSON of each page that has any."""
    page = next(iter(documents.values())).page
    options = []
    for selector in [None] if known.single else _array_selectors(documents):
        nodes = {
            Row(_loose_record(node), sight): node
            for sight, document in documents.items()
            for node in ((select(selector, document.page) or ()) if selector else [document.page.json])
        }
        cases = [(nodes[row], book.record) for row, book in known.partners(list(nodes)).items()]
        options.append((selector, cases))
    for selector, cases in sorted(options, key=lambda option: -len(option[1]))[:_MOST_ARRAYS]:
        if fields := _fields(cases[:: len(cases) // _MOST_CASES + 1], old, names, page)[1]:
            yield Group("record", selector, fields)


def _array_selectors(documents: Mapping[Sight, Sight]) -> list[Selector]:
    paths = (path for document in documents.values() for path, _ in arrays([document.page.json]))
    return [Selector("json", path) for path in dict.fromkeys(paths)]


def leaves(node: Any, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    if not isinstance(node, dict | list):
        yield keys, node
    elif len(keys) < _DEEPEST:
        for key, member in node.items() if isinstance(node, dict) else ((None, member) for member in node):
            yield from leaves(member, (*keys, key))


def _loose_record(node: Any) -> RawRecord:
    return {"value": [json_text(value) for _, value in leaves(node) if value is not None]}


def _fields(
    cases: Sequence[_Case], old: Sequence[Field | Group], names: Sequence[str], page: Page
) -> tuple[float, tuple[Field | Group, ...]]:
    """The best rule for each field that has one, and their worth in all."""
    found: list[tuple[float, Field | Group]] = []
    for name in names:
        before = next((rule for rule in old if rule.name == name), None)
        rules: list[tuple[float, Field | Group]]
        if any(isinstance(value, dict) for _, record in cases for value in record.get(name, ())):
            rules = list(_groups(name, cases, before.fields if isinstance(before, Group) else (), page))
        else:
            values = _values(name, cases, before.value if isinstance(before, Field) else Value())
            rules = [(_worth(name, value, cases, page), Field(name, value)) for value in values]
        if rules and (best := max(rules, key=lambda rule: rule[0]))[0] > 0:
            found.append(best)
    return sum(worth for worth, _ in found), tuple(rule for _, rule in found)


def _groups(
    name: str, cases: Sequence[_Case], old: Sequence[Field | Group], page: Page
) -> Iterator[tuple[float, Group]]:
    ways = (keys for node, _ in cases for keys, _ in leaves(node))
    lists = dict.fromkeys(keys[: at + 1] for keys in ways for at, key in enumerate(keys) if key is None)
    for selector in [*(Selector("json", expression(keys)) for keys in lists), None]:
        inner: list[_Case] = []
        for node, record in cases:
            members = (select(selector, node) or []) if selector else [node]
            groups = [value for value in record.get(name, ()) if isinstance(value, dict)]
            inner += [(_likest(group, members), group) for group in groups if members]
        worth, fields = _fields(inner, old, list(dict.fromkeys(part for _, group in inner for part in group)), page)
        yield worth, Group(name, selector, fields)


def _likest(group: RawRecord, members: Sequence[Any]) -> Any:
    texts = [letters(value) for values in group.values() for value in values if isinstance(value, str)]
    return max(members, key=lambda member: sum(text in letters(json_text(member)) for text in texts))


def _values(name: str, cases: Sequence[_Case], old: Value) -> Iterator[Value]:
    """For each path whose values resemble the known ones, the ways in which it might be read."""
    likeness: Counter[Keys] = Counter()
    templates: dict[Keys, str] = {}
    for node, record in cases:
        wanted = [value for value in record.get(name, ()) if isinstance(value, str)]
        for keys, value in leaves(node) if wanted else ():
            text = "" if value is None else json_text(value)
            likeness[keys] += max(_likeness(name, text, one) for one in wanted)  # type: ignore[assignment]
            if name in ADDRESS_FIELDS and text and text in wanted[0] and text != wanted[0]:
                templates[keys] = "{value}".join(wanted[0].rsplit(text, 1))
    for keys, _ in (+likeness).most_common(_MOST_PATHS):
        for selector in (Selector("json", path) for path in dict.fromkeys([expression(keys), expression(keys, "[0]")])):
            yield replace(old, selector=selector, constant=None, omit=None, fallbacks=())
            yield from (Value(selector), Value(selector, html=True))
            if name in PRICES:
                yield Value(selector, minor_units="2")
            if keys in templates:
                yield Value(selector, template=templates[keys])


def _likeness(name: str, text: str, wanted: str) -> float:
    from rapidfuzz import fuzz

    if name in PRICES or name in ("isbn", "published"):
        text, wanted = ("".join(filter(str.isdigit, one)) for one in (text, wanted))
    one, other = letters(text[:300]), letters(wanted[:300])
    return (fuzz.ratio(one, other) + fuzz.partial_ratio(one, other)) / 200 if one and other else 0


def _worth(name: str, value: Value, cases: Sequence[_Case], page: Page) -> float:
    worth = 0.0
    for node, record in cases:
        wanted = {fact(name, text, page): text for text in record.get(name, ()) if isinstance(text, str)}
        for text in read_values(value, node, name):
            before = wanted.get(fact(name, text, page))
            worth += -0.3 if before is None else 1 + 0.01 * (before == text)
    return worth
