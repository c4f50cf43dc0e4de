"""The walk down the schema tree. Each object gets a rule, relative to the node of its parent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from wrappers.config.types import Field, Group
from wrappers.learn.atoms.fields import learn_fields
from wrappers.learn.examples import leaves
from wrappers.learn.field_names import kind_in
from wrappers.learn.lesson import Lesson, Marked
from wrappers.learn.members.choosing import MemberLearner
from wrappers.learn.members.seats import Seat, seats_of
from wrappers.learn.paths import Path
from wrappers.learn.schema import Atom, Part, Set, Tuple
from wrappers.learn.scopes import Scope, text_of

_UNMARKED = 50  # of a long list, about as many records serve as evidence


def learn_tuple(
    lesson: Lesson, title: str, schema: Tuple, marked: Sequence[Marked], scopes: Sequence[Scope]
) -> Group | None:
    """A tuple that fills each of the scopes."""
    stride = (len(scopes) // _UNMARKED) | 1  # odd, as the looks of rows may alternate
    taken: dict[Scope, set[str]] = {scope: set() for scope in scopes[::stride]}
    rules: dict[str, list[Field | Group]] = {}
    for part in sorted(schema.parts, key=lambda part: _vagueness(part, marked)):
        # A partial example says nothing of the fields that it leaves out.
        told = {record.scope for record in marked if part.name in record.marks or not record.example.partial}
        evidence = {scope: texts for scope, texts in taken.items() if scope not in told}
        rules[part.name] = _learn_part(lesson, f"{title}/{part.name}", part, marked, evidence)
    fields = tuple(rule for part in schema.parts for rule in rules[part.name])
    return Group(schema.name, None, fields) if fields else None


def _vagueness(part: Part, marked: Sequence[Marked]) -> tuple[bool, bool]:
    """Dates and prices are known by their looks, and so go first: what they take is denied to the others."""
    marks = [leaf for record in marked for leaf in leaves({part.name: record.marks.get(part.name, ())})]
    return any(kind_in(name, text_of(name, mark)) == "text" for name, mark in marks), isinstance(part, Set)


def _learn_part(
    lesson: Lesson, title: str, part: Part, marked: Sequence[Marked], unmarked: dict[Scope, set[str]]
) -> list[Field | Group]:
    if not any(record.marks.get(part.name) for record in marked):
        lesson.warn(f"“{part.name}” has no rule, as no example marks it.")
        return []
    content = part.member if isinstance(part, Set) else part
    if isinstance(content, Atom):
        return list(learn_fields(lesson, title, part, marked, unmarked))
    values = ((record, value) for record in marked for value in record.marks.get(part.name, ()))
    inner = [replace(record, marks=value) for record, value in values if isinstance(value, Mapping)]
    scopes = list(dict.fromkeys([*(record.scope for record in marked), *unmarked]))
    if isinstance(part, Set):
        group = learn_set(lesson, title, content, inner, scopes, lesson.rivals(part.name, marked))
    else:
        group = learn_tuple(lesson, title, content, inner, scopes)
    return [replace(group, name=part.name)] if group else []


def learn_set(
    lesson: Lesson,
    title: str,
    schema: Tuple,
    marked: Sequence[Marked],
    parents: Sequence[Scope],
    others: Sequence[tuple[str, Path]] = (),
    rejects: Sequence[Marked] = (),
) -> Group | None:
    """A tuple that repeats in each of the parents."""
    seats = seats_of(marked, parents, lesson)
    learner = MemberLearner(seats, parents, lesson.display, others, lesson.choice(title))
    rule = learner.learn(rejects)
    lesson.avoided += learner.avoided
    if rule is None:
        lesson.warn(f"“{schema.name}” has no safe rule. Mark values that stand together.")
        return None
    found = {parent: [parent.inner(member) for member in rule.members(parent)] for parent in parents}
    seated = [inside for record in marked if (inside := _inside(lesson, record, found[record.scope], seats))]
    group = learn_tuple(lesson, title, schema, seated, [scope for scopes in found.values() for scope in scopes])
    return group and replace(group, selector=rule.selector, span=rule.span)


def _inside(lesson: Lesson, record: Marked, members: Sequence[Scope], seats: Sequence[Seat]) -> Marked | None:
    """The record in the member that holds it."""
    values = list(leaves(record.marks))
    own = {seat.node for seat in seats if seat.marks is record.marks}
    best, most = None, 0
    for member in sorted(members, key=lambda member: member.root not in own):
        held = sum(bool(member.find(name, mark)) for name, mark in values)
        if held > most:
            best, most = member, held
        if most == len(values):
            break
    if best and most >= len(values) * (0.5 if lesson.tolerant else 1):
        return record.within(best)
    if not lesson.tolerant:
        lesson.warn(f"{record.example.name}: no safe rule finds {', '.join(record.marks)} together as one record.")
    return None
