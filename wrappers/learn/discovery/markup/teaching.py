"""Guessed marks to rules: the learner is shown a few items, and then those that its rules get wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import TypeVar

from wrappers.config.types import Field, Filter, Group, Rules
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.extract.selectors import select
from wrappers.extract.values import read_values
from wrappers.learn.discovery.markup.guess import Guess
from wrappers.learn.discovery.markup.items import Item
from wrappers.learn.discovery.markup.polish import polished
from wrappers.learn.discovery.words import label_field
from wrappers.learn.examples import Example
from wrappers.learn.kinds import letters
from wrappers.learn.learner import learn
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

_Values = TypeVar("_Values")

_FIRST_EXAMPLES, _MORE_EXAMPLES, _ROUNDS = 4, 3, 3
_GOOD_ENOUGH = 0.99
# A wrong value of these would cost more than a missing one, so they are kept only where one plain rule gives them.
_MINOR = frozenset({"subtitle", "series", "subject", "language", "format", "pages", "description", "list_price"})


@dataclass(frozen=True)
class Taught:
    rules: Rules
    examples: list[Example]
    agreement: float  # the share of the guessed values that the rules give, less those that they add
    missed: list[Item]
    strays: list[RawRecord]  # found by the rules, though they are in no item of the list


def teach(page: Page, guess: Guess, items: Sequence[Item]) -> Taught:
    """`items` are the whole list, of which the guess may cover a sample. Raises InputError if there is no rule."""
    teacher = _Teacher(page, guess, items)
    fullest = sorted(guess.marks, key=lambda item: -len(guess.marks[item]))
    shown = teacher.varied(fullest, _FIRST_EXAMPLES)
    shown += fullest[-1:] if len(shown) < 2 else []
    rejects: list[RawRecord] = []
    best = teacher.taught(shown, rejects)
    for _ in range(_ROUNDS - 1):
        more = teacher.varied([item for item in best.missed if item not in shown], _MORE_EXAMPLES)
        strays = [record for record in best.strays if record not in rejects][:2]
        if not (strays or (more and best.agreement < _GOOD_ENOUGH)):
            break
        shown, rejects = shown + more, rejects + strays
        best = max(best, teacher.taught(shown, rejects), key=lambda taught: taught.agreement)
    title_tags = {str(guess.marks[item]["title"][0].element.tag) for item in shown}
    return replace(best, rules=polished(best.rules, page, title_tags))


class _Teacher:
    def __init__(self, page: Page, guess: Guess, items: Sequence[Item]) -> None:
        self._page, self._guess = page, guess
        self._wanted = {item: guess.record(item) for item in guess.marks}
        items = [item for item in items if item not in guess.left_out]
        self._listed = {node for item in items for top in item.nodes for node in (*top.iter(), *top.iterancestors())}
        self._dropped: set[str] = set()

    def varied(self, items: Sequence[Item], most: int) -> list[Item]:
        """One item of each layout: the commonest layouts, and then those that bring another field."""
        marks = self._guess.marks
        layouts = {item: (*marks[item], *self._guess.layouts[item]) for item in items}
        firsts = {layouts[item]: item for item in reversed(items)}
        common = [firsts[layout] for layout, _ in Counter(layouts.values()).most_common()]
        chosen = common[:most]
        for item in common[most:]:
            if not marks[item].keys() <= {name for other in chosen for name in marks[other]}:
                chosen.append(item)
        return chosen

    def taught(self, shown: Sequence[Item], rejects: Sequence[RawRecord]) -> Taught:
        examples = [Example(self._page, self._kept(self._guess.marks[item])) for item in shown]
        lesson = [*examples, *(Example(self._page, record, reject=True) for record in rejects)]
        try:
            rules = learn(lesson).rules
        except InputError:  # one bad guess need not cost the list
            rules = learn(lesson, tolerant=True).rules
        rules = self._without_shaky_fields(rules)
        records = extract(rules, self._page).records
        if not all("title" in record for record in records):
            rules = replace(rules, filters=(Filter("title", ".", keep=True),))
        pairs = {item: (_values(self._kept(self._wanted[item])), _values(got)) for item, got in self._paired(records)}
        strays = self._strays(rules)
        right = sum(len(wanted & got) for wanted, got in pairs.values())
        total = sum(len(wanted | got) for wanted, got in pairs.values()) + sum(map(len, strays))
        missed = [item for item, (wanted, got) in pairs.items() if wanted != got]
        return Taught(
            rules, [replace(each, fields=self._kept(each.fields)) for each in examples], right / total, missed, strays
        )

    def _kept(self, fields: Mapping[str, _Values]) -> dict[str, _Values]:
        return {name: values for name, values in fields.items() if name not in self._dropped}

    def _paired(self, records: Sequence[RawRecord]) -> Iterator[tuple[Item, RawRecord]]:
        """Each item with the record that shares most with it."""
        holders: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, record in enumerate(records):
            for value in _values(record):
                holders[value].append(at)
        for item, wanted in self._wanted.items():
            shared = Counter(at for value in _values(wanted) for at in holders[value])
            yield item, records[shared.most_common(1)[0][0]] if shared else {}

    def _without_shaky_fields(self, rules: Rules) -> Rules:
        if not isinstance(group := rules.records, Group):
            return rules
        pairs = [
            (_values(self._wanted[item]), _values(got))
            for item, got in self._paired(extract(rules, self._page).records)
        ]
        for field in group.fields:
            if field.name in _MINOR and isinstance(field, Field):
                wrong = sum(name == field.name for wanted, got in pairs for name, _ in got - wanted)
                marked = sum(field.name in record for record in self._wanted.values())
                if field.value.fallbacks or wrong > 0.25 * marked:
                    self._dropped.add(field.name)
        return replace(
            rules, records=replace(group, fields=tuple(f for f in group.fields if f.name not in self._dropped))
        )

    def _strays(self, rules: Rules) -> list[RawRecord]:
        """A record outside the list that has all its usual fields is more likely a book of another section."""
        group = rules.records
        if not isinstance(group, Group) or group.span or not group.selector:
            return []
        usual = median(len(self._kept(record)) for record in self._wanted.values())
        outside = [node for node in select(group.selector, self._page) or () if node not in self._listed]
        fields = [field for field in group.fields if isinstance(field, Field) and field.name in ("title", "link")]
        strays: list[RawRecord] = []
        for node in outside:
            held = sum(
                isinstance(field, Field) and bool(read_values(field.value, node, field.name)) for field in group.fields
            )
            record: RawRecord = {field.name: [*read_values(field.value, node, field.name)[:1]] for field in fields}
            if (title := first_text(record, "title")) and (held < usual or label_field(title)):
                strays.append({name: values for name, values in record.items() if values})
        return strays


def _values(record: RawRecord) -> set[tuple[str, str]]:
    # A description's guess is only its first line.
    return {(name, letters(str(value))[:60]) for name, values in record.items() for value in values}
