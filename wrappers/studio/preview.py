"""What the rules give on one page, and where on the page each value stands."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from lxml import etree

from wrappers.config.types import Field, Group, Rules
from wrappers.extract.records import extract, wanted
from wrappers.extract.selectors import select
from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.scopes import lineage
from wrappers.schema.types import RawRecord
from wrappers.studio.marks import Sheet
from wrappers.studio.members import Member

MOST_ROWS = 200


@dataclass(frozen=True, slots=True)
class Outline:
    path: str  # the field's name, after its group's and a slash
    number: int
    text: str | None


@dataclass(frozen=True, slots=True)
class Row:
    record: RawRecord
    outlines: list[Outline]

    def values(self, path: str) -> list[str]:
        return [text for found, text in flat(self.record) if found == path]


@dataclass(frozen=True, slots=True)
class Preview:
    rows: list[Row]
    total: int

    @property
    def paths(self) -> list[str]:
        return list(dict.fromkeys(path for row in self.rows for path, _ in flat(row.record)))


def pointed_rules(rules: Rules) -> Group | None:
    """The rules, if they select elements, as those that are made by pointing do."""
    group = rules.records
    return group if isinstance(group, Group) and not (group.selector and group.selector.kind == "json") else None


def preview(rules: Rules, sheet: Sheet) -> Preview:
    """The records are those that a crawl would read from this page."""
    records = wanted(extract(rules, sheet.page).records[: 1 if sheet.part == "detail" else None], rules.filters)
    return Preview(list(islice(_rows(records, rules, sheet), MOST_ROWS)), len(records))


def flat(record: RawRecord, prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, values in record.items():
        for value in () if name.startswith("_") else values:
            yield from flat(value, f"{prefix}{name}/") if isinstance(value, dict) else [(prefix + name, value)]


def _rows(records: list[RawRecord], rules: Rules, sheet: Sheet) -> Iterator[Row]:
    if not sheet.is_clickable:
        yield from (Row(record, []) for record in records)
        return
    page, group = Member(sheet.scope), pointed_rules(rules)
    members = iter(page.members(group) if group else ())
    for record in records:
        member = next((member for member in members if group and member.read(group.fields) == record), None)
        outlines = _by_rules(member, group, sheet) if member and group else _by_values(record, sheet)
        yield Row(record, sorted(outlines, key=lambda outline: outline.path != "title"))


def _by_rules(member: Member, group: Group, sheet: Sheet, prefix: str = "") -> Iterator[Outline]:
    for rule in group.fields:
        if isinstance(rule, Group):
            for inner in member.members(rule):
                yield from _by_rules(inner, rule, sheet, f"{prefix}{rule.name}/")
            continue
        selected = set(_selected(rule, member))
        for _, text in flat(member.read([rule])):
            places = sorted(member.scope.find(rule.name, text), key=lambda place: place.attribute == "alt")
            found = [place.element for place in places]
            inside = (element for element in found if selected.intersection(lineage(element)))
            element = next(inside, next(iter(found or selected), None))
            if element is not None and (number := sheet.numbers.get(member.original(element))) is not None:
                yield _outline(prefix + rule.name, number, text)


def _selected(rule: Field, member: Member) -> Iterator[etree._Element]:
    selector = rule.value.selector
    for node in select(selector, member.scope.root) or () if selector and selector.kind != "json" else ():
        if isinstance(node, etree._ElementUnicodeResult) and (owner := node.getparent()) is not None:
            node = owner.getparent() if node.is_tail else owner
        if isinstance(node, etree._Element):
            yield node


def _by_values(record: RawRecord, sheet: Sheet) -> Iterator[Outline]:
    """Where the rules name no element, each value is taken to stand at its occurrence nearest to the title."""
    title = 0
    for path, text in sorted(flat(record), key=lambda pair: pair[0] != "title"):
        places = sheet.scope.find(path.rpartition("/")[2], text)
        seen = [place for place in places if any(node.tag == "body" for node in lineage(place.element))]
        if seen:
            best = min(seen, key=lambda place: (not place.whole, abs(sheet.numbers[place.element] - title)))
            title = title or sheet.numbers[best.element]
            yield _outline(path, sheet.numbers[best.element], text)


def _outline(path: str, number: int, text: str) -> Outline:
    return Outline(path, number, None if path.rpartition("/")[2] in ADDRESS_FIELDS else text)
