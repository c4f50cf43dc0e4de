"""One field's rule from its marks. The records stay where they are, and no other field changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wrappers.config.types import Field, Group
from wrappers.learn.examples import Example
from wrappers.learn.kinds import letters
from wrappers.learn.scopes import text_of
from wrappers.studio.marks import Mark, RefusedError
from wrappers.studio.members import Member, learned, with_rules

_Rules = Sequence[Field | Group]


@dataclass(frozen=True)
class _Case:
    """What is marked of the field in one record."""

    member: Member
    marks: list[Mark]

    @property
    def wanted(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.claim != "none"]

    @property
    def is_partial(self) -> bool:
        return all(mark.claim == "among" for mark in self.marks)

    def is_met_by(self, rules: _Rules) -> bool:
        wanted = {letters(text_of(mark.name, mark.spot)) for mark in self.wanted}
        given = set(_values(self.member, rules))
        return wanted <= given if self.is_partial else wanted == given


def teach_field(group: Group, members: Sequence[Member], marks: list[Mark], adds: bool) -> tuple[Group, list[Mark]]:
    """The group, and the marks that still hold. The last mark is the new one, and wins where they disagree."""
    *earlier, new = marks
    old = [rule for rule in group.fields if rule.name == new.name]
    held = {member: [mark for mark in earlier if member.holds(mark)] for member in members}
    here = next(member for member in members if member.holds(new))
    beside = [mark for mark in held.pop(here) if adds and mark.claim != "none"]
    newest = _Case(here, [*beside, new])
    if not adds and len(_values(here, old)) > 1 and newest.is_met_by(old):
        newest = _Case(here, [replace(new, claim="only")])  # pointing at one of a row's values disowns the others
    cases = [*(_Case(member, own) for member, own in held.items() if own), newest]
    rules = next((rules for rules in _candidates(group, old, members, cases) if newest.is_met_by(rules)), None)
    if rules is None:
        raise RefusedError("no-rule")
    return with_rules(group, new.name, rules), [mark for case in cases if case.is_met_by(rules) for mark in case.marks]


def _candidates(group: Group, old: _Rules, members: Sequence[Member], cases: list[_Case]) -> Iterator[_Rules]:
    yield old
    newest = cases[-1]
    filled = [member for member in members if _values(member, old)]
    if not newest.wanted:  # with nothing to point at, the other rows say what the field is
        others = [member for member in filled if member is not newest.member][:3]
        kept = [Example(member.page, member.shown(member.read(old)), partial=True) for member in others]
        if rules := _learn(group, cases, members, kept):
            yield rules
        return
    from_all = _learn(group, cases, members)
    fills_a_gap = bool(filled) and newest.member not in filled
    spoils = fills_a_gap and any(_values(member, from_all) != _values(member, old) for member in filled)
    if not spoils and all(case.is_met_by(from_all) for case in cases):
        yield from_all
    alone = _learn(group, [newest], members) if len(cases) > 1 else from_all
    match fills_a_gap, old, alone:
        case True, [Field(name, first)], [Field(_, second)]:
            yield [Field(name, replace(first, fallbacks=(*first.fallbacks, second)))]
    yield alone


def _learn(group: Group, cases: list[_Case], members: Sequence[Member], kept: Sequence[Example] = ()) -> _Rules:
    name = cases[-1].marks[0].name
    examples = list(kept)
    for case in cases:
        member = case.member
        if case.wanted:
            examples.append(Example(member.page, {name: list(map(member.spot, case.wanted))}, partial=case.is_partial))
        else:  # an example needs some value, so its other fields stand in
            examples.append(Example(member.page, member.shown(member.read(with_rules(group, name, ()).fields))))
    found = learned(examples, members, single=True)
    return [rule for rule in found.fields if rule.name == name] if found else []


def _values(member: Member, rules: _Rules) -> list[str]:
    return [letters(text) for texts in member.read(rules).values() for text in texts if isinstance(text, str)]
