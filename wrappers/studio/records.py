"""Where the records are, learned again: to take in a mark that none holds, or to leave out what is no record."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from lxml import etree

from wrappers.config.types import Field, Group
from wrappers.learn.display import stable_classes
from wrappers.learn.examples import Example, Marks
from wrappers.learn.scopes import lineage
from wrappers.schema.types import RawRecord
from wrappers.studio.aiming import aimed
from wrappers.studio.converting import faithful
from wrappers.studio.marks import Mark, RefusedError
from wrappers.studio.members import Member, learned

_KINDS = 3  # of differently built records, how many lend examples


@dataclass(frozen=True, eq=False)
class _Found:
    parent: Member
    member: Member
    record: RawRecord

    @property
    def start(self) -> etree._Element:
        """The record's element on the page; of a run of siblings, the first."""
        root = self.member.scope.root
        return self.member.original(root[0] if root.tag == "run" and len(root) else root)

    @property
    def build(self) -> tuple[object, ...]:
        """Alike for the records of one list, and not for those of a side bar."""
        root = self.member.original(self.member.scope.root)
        return root.tag, *((node.tag, *sorted(stable_classes(node))) for node in root.iterancestors())

    def example(self, more: Marks | None = None) -> Example:
        return Example(self.parent.page, {**self.member.shown(self.record), **(more or {})}, partial=True)


def take_in(group: Group, parents: Sequence[Member], new: Mark, path: Sequence[str], rejects: list[Mark]) -> Group:
    """The mark starts a record that was missed, or else belongs to the nearest one, which is then too small."""
    found = _found(group, parents)
    parent = next(parent for parent in parents if parent.holds(new))
    nearest = _nearest([one for one in found if one.parent is parent], new)
    is_key = path[0] == "title" or len(new.path) > len(path)  # in a repeating group, any field can start a member
    host = None if nearest is None or (is_key and path[0] in nearest.record) else nearest
    others = [one.example() for one in _typical(found) if one is not host]
    for marks in _as_marks(new, path, parent):
        examples = [host.example(marks), *others] if host else [*others, _missed(marks, group, parent, new, found)]
        for candidate in _candidates(group, parents, examples, rejects, found):
            members = [member for parent in parents for member in parent.members(candidate)]
            if len(members) >= len(found) and any(member.holds(new) for member in members):
                return candidate
    raise RefusedError("outside" if found else "no-list")


def leave_out(group: Group, parents: Sequence[Member], rejects: list[Mark]) -> Group | None:
    """None if the last reject is built like most records, so that only its words set it apart."""
    found = _found(group, parents)
    build = next((one.build for one in found if one.member.holds(rejects[-1])), None)
    kept = [one for one in found if one.build != build]
    if 2 * len(kept) < len(found):
        return None
    for candidate in _candidates(group, parents, [one.example() for one in _typical(kept)], rejects, kept):
        left = _found(candidate, parents)
        if _gives(left, kept) and not any(one.member.holds(rejects[-1]) for one in left):
            return candidate
    return None


def _as_marks(new: Mark, path: Sequence[str], parent: Member) -> Iterator[Marks]:
    """A book's title mostly is its link as well, and the two together show the learner more than one does."""
    marks: Marks = {new.name: [parent.spot(new)]}
    if new.path == ("title",):
        with suppress(RefusedError):
            yield {**marks, "link": [aimed(replace(new, path=("link",))).spot]}
    for name in reversed(path[:-1]):
        marks = {name: [marks]}
    yield marks


def _missed(marks: Marks, group: Group, parent: Member, new: Mark, found: list[_Found]) -> Example:
    """With whatever else the present fields find around the mark, short of the next record."""
    taken = {node for one in found for node in lineage(one.start)} | {parent.original(parent.scope.root)}
    around = takewhile(lambda node: node not in taken, lineage(new.element) if found else ())
    members = (Member(new.sheet.scope.inner(node)) for node in around)
    more = max((member.shown(member.read(group.fields)) for member in members), key=len, default={})
    return Example(parent.page, {**more, **marks}, partial=True)


def _candidates(
    group: Group, parents: Sequence[Member], examples: list[Example], rejects: list[Mark], kept: list[_Found]
) -> Iterator[Group]:
    """The old fields in the new places, if they read the same there; and then all fields as newly learned."""
    refusals = [
        Example(parent.page, {mark.name: [mark.spot]}, reject=True)
        for mark in rejects
        for parent in parents
        if parent.holds(mark)
    ]
    new = learned([*examples, *refusals], parents, single=False)
    if new is None:
        return
    moved = replace(group, selector=new.selector, span=new.span)
    if kept and _gives(_found(moved, parents), kept):
        yield moved
    names = {rule.name for rule in new.fields}
    unplaced = (rule for rule in group.fields if isinstance(rule, Field) and rule.value.selector is None)
    anew = replace(moved, fields=(*new.fields, *(rule for rule in unplaced if rule.name not in names)))
    yield faithful(anew, parents, [one.record for one in kept])


def _found(group: Group, parents: Sequence[Member]) -> list[_Found]:
    members = ((parent, member) for parent in parents for member in parent.members(group))
    return [_Found(parent, member, record) for parent, member in members if (record := member.read(group.fields))]


def _gives(found: list[_Found], wanted: list[_Found]) -> bool:
    return {repr(one.record) for one in wanted} <= {repr(one.record) for one in found}


def _typical(found: list[_Found]) -> list[_Found]:
    """The two fullest records of each of the commonest builds."""
    builds = defaultdict(list)
    for one in sorted(found, key=lambda one: -len(one.record)):
        builds[one.build].append(one)
    return [one for alike in sorted(builds.values(), key=len, reverse=True)[:_KINDS] for one in alike[:2]]


def _nearest(found: list[_Found], mark: Mark) -> _Found | None:
    """The record that shares most ancestors with the mark; among siblings, the last one before it."""
    around = set(lineage(mark.element))

    def closeness(one: _Found) -> tuple[int, bool, int]:
        distance = mark.number - mark.sheet.numbers.get(one.start, 0)
        return len(around.intersection(lineage(one.start))), distance >= 0, -abs(distance)

    return max(found, key=closeness, default=None)
