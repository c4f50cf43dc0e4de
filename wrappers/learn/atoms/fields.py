"""The fields for one atom or set of atoms of the schema."""

from collections.abc import Sequence
from dataclasses import replace

from wrappers.config.types import Field, Value
from wrappers.extract.values import read_values
from wrappers.learn.atoms.choosing import AtomLearner
from wrappers.learn.atoms.hits import Runner
from wrappers.learn.atoms.trials import RARE, Case, Judge
from wrappers.learn.atoms.wording import Wording
from wrappers.learn.examples import leaves
from wrappers.learn.lesson import Lesson, Marked
from wrappers.learn.schema import Part, Set
from wrappers.learn.scopes import Scope

_MOST_APART = 4


def learn_fields(
    lesson: Lesson, title: str, part: Part, marked: Sequence[Marked], taken: dict[Scope, set[str]]
) -> list[Field]:
    """`taken` has the unmarked records, each with the values that other fields read there; this one's are added."""
    name, runner = part.name, Runner(part.name)
    cases = [
        Case(record.scope, marks, record.example.partial or lesson.tolerant, record.example)
        for record in marked
        if (marks := [mark for _, mark in leaves({name: record.marks.get(name, ())})]) or record.is_whole
    ]
    others = lesson.rivals(name, marked)

    def attempt(title: str, cases: list[Case], several: bool) -> tuple[Value | None, list[Case]]:
        # The fewer of the marked records have the field, the less it is missed in the others.
        missing = max(sum(bool(case.marks) for case in cases) / max(len(cases), 1), RARE)
        judge = Judge(name, several, lesson.tolerant, taken, runner, Wording((), list(taken)), missing)
        return AtomLearner(judge, lesson.display, others, lesson.choice(title)).learn(cases, list(taken))

    attempts = [attempt(title, cases, isinstance(part, Set))]
    most = max((len(case.marks) for case in cases), default=0)
    if attempts[0][1] and 1 < most <= _MOST_APART and not lesson.tolerant:
        # The values stand apart, as a name in the heading and its short form in a table do.
        apart = [
            attempt(f"{title} {at + 1}", [replace(case, marks=case.marks[at : at + 1]) for case in cases], False)
            for at in range(most)
        ]
        if len({case.scope for _, failed in apart for case in failed}) < len(attempts[0][1]):
            attempts = apart
    values = [value for value, _ in attempts if value]
    if not values:
        lesson.warn(f"“{name}” has no safe rule: each one also takes other text. Mark another record.")
    for case in (case for _, failed in attempts for case in failed if values and not lesson.tolerant):
        lesson.warn(f"{case.example.name}: no safe rule gives this “{name}” as well as the other examples'.")
    for scope, texts in taken.items():
        texts.update(text for value in values for text in read_values(value, scope.root, name))
    return [Field(name, value) for value in values]
