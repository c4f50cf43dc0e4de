"""Rules for markup, learned with the known books as the examples."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from wrappers.config.types import Field, Group
from wrappers.errors import InputError
from wrappers.learn.examples import Example, leaves
from wrappers.learn.learner import learn
from wrappers.learn.repair.known import Known, Row
from wrappers.learn.repair.sight import Sight
from wrappers.schema.types import RawRecord

_FEWEST, _FEW, _MANY = 4, 12, 30


class Lessons:
    """The known books as marks on the documents. `names` are the fields to learn."""

    def __init__(
        self, known: Known, documents: Mapping[Sight, Sight], old: Sequence[Field | Group], names: Sequence[str]
    ) -> None:
        self._documents, self._single = documents, known.single
        templates = {rule.name: rule.value.template for rule in old if isinstance(rule, Field) and rule.value.template}
        records = ((documents[sight], book.record) for book, sight in known.shown.items() if sight in documents)
        found = [(sight, record, _marks(_only(names, record), sight, templates)) for sight, record in records]
        # A field that the site no longer shows makes no example stale.
        left = {name for _, _, marks in found for name in marks}
        self._examples = [
            Example(sight.page, marks, partial=len([*leaves(marks)]) < len([*leaves(_only(left, record))]))
            for sight, record, marks in found
            if marks
        ]

    def tries(self) -> Iterator[tuple[list[Example], bool]]:
        """Examples, and whether they may be stale. Only fresh ones show that a field has no further value."""
        yield _varied(self._examples, _FEW), True
        if fresh := [example for example in self._examples if not example.partial]:
            yield _varied(fresh, _FEWEST), False
        if len(self._examples) > _FEW:
            yield _varied(self._examples, _MANY), True

    def learned(self, marked: list[Example], tolerant: bool, rejects: Sequence[Row] = ()) -> Group | None:
        examples = marked + [
            Example(self._documents[row.sight].page, row.record, reject=True) for row in rejects[:_FEWEST]
        ]
        pages = [sight.page for sight in self._documents.values()]
        try:
            group = learn(examples, single=self._single, samples=pages, tolerant=tolerant).rules.records
        except InputError:
            return None
        return group if isinstance(group, Group) else None


def _only(names: Iterable[str], record: RawRecord) -> RawRecord:
    return {name: record[name] for name in names if name in record}


def _marks(record: RawRecord, sight: Sight, templates: Mapping[str, str]) -> RawRecord:
    """The values that are still there, as the page spells them."""
    marks: RawRecord = {}
    for name, values in record.items():
        for value in values:
            if isinstance(value, dict):
                mark: str | RawRecord | None = _marks(value, sight, {})
            else:
                mark = sight.spelling(name, value) or sight.spelling("", _untemplated(value, templates.get(name, "")))
            if mark:
                marks.setdefault(name, []).append(mark)
    return marks


def _untemplated(text: str, template: str) -> str:
    """What was put in the template's {value}. A link may have been made absolute since."""
    before, place, after = template.partition("{value}")
    found = re.search(f"{re.escape(before)}(.+){re.escape(after)}$", text) if place else None
    return found[1] if found else ""


def _varied(records: Sequence[Example], most: int) -> list[Example]:
    """A few records, from all over the list, that between them show every field several times."""
    step = max(len(records) // max(most, 1), 1)
    waiting = sorted(range(len(records)), key=lambda at: at % step)
    seen: Counter[tuple[str, bool]] = Counter()
    chosen = []
    traits = [[(name, len(values) > 1) for name, values in record.fields.items()] for record in records]
    for _ in range(min(most, len(records))):
        at = max(waiting, key=lambda at: sum(1 / (1 + seen[trait]) ** 2 for trait in traits[at]))
        waiting.remove(at)
        chosen.append(records[at])
        seen.update(traits[at])
    return chosen
