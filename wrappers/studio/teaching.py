"""What a click does to the rules of a list, or of the books' own pages. Each step changes as little as it can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import regex

from wrappers.config.types import Filter, Group, Rules
from wrappers.studio.aiming import aimed
from wrappers.studio.converting import as_pointed
from wrappers.studio.fields import teach_field
from wrappers.studio.marks import Mark, RefusedError, Sheet
from wrappers.studio.members import NO_FIELDS, Member, with_rules
from wrappers.studio.preview import Row, pointed_rules
from wrappers.studio.records import leave_out, take_in

_MOST_MARKS = 100


@dataclass(frozen=True)
class Lesson:
    """Rules, and the marks that they honour."""

    rules: Rules
    marks: tuple[Mark, ...] = ()

    def with_mark(self, mark: Mark, sheets: Sequence[Sheet], adds: bool = False) -> "Lesson":
        """With `adds`, the value joins those marked in its record, as a second author does."""
        mark = mark if mark.claim == "none" else aimed(mark)
        pages, is_detail = self._pages(sheets), mark.sheet.part == "detail"
        group = pointed_rules(self.rules) or as_pointed(self.rules, pages, is_detail)
        rivals = [old for old in self.marks if old.path == mark.path and old.claim != "reject"]
        group, kept = self._taught(group, pages, mark.path, [*rivals, mark], adds, fills_parents=is_detail)
        marks = (*(old for old in self.marks if old not in rivals), *kept)
        return Lesson(replace(self.rules, records=group), marks[-_MOST_MARKS:])

    def without_row(self, row: Row, sheet: Sheet, sheets: Sequence[Sheet]) -> "Lesson":
        """Leaves out its like as well, where they are built differently from the books; else that row, by its words."""
        group = pointed_rules(self.rules)
        if group and row.outlines:
            outline = row.outlines[0]
            reject = Mark(sheet, outline.number, tuple(outline.path.split("/")), outline.text, "reject")
            if narrower := leave_out(group, self._pages(sheets), [*self._rejects, reject]):
                return Lesson(replace(self.rules, records=narrower), (*self.marks, reject)[-_MOST_MARKS:])
        for name in ("title", "link", *row.record):
            if texts := [text for text in row.record.get(name, ()) if isinstance(text, str)]:
                skip = Filter(name, f"^{regex.escape(texts[0], literal_spaces=True)}$", keep=False)
                return replace(self, rules=replace(self.rules, filters=(*self.rules.filters, skip)))
        raise RefusedError("no-rule")

    def without_field(self, path: tuple[str, ...], sheets: Sequence[Sheet]) -> "Lesson":
        group = self.rules.records
        if not isinstance(group, Group):
            group = as_pointed(self.rules, self._pages(sheets), sheets[0].part == "detail")
        marks = tuple(mark for mark in self.marks if mark.path != path)
        return Lesson(replace(self.rules, records=_without(group, path)), marks)

    @property
    def _rejects(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.claim == "reject"]

    def _pages(self, sheets: Sequence[Sheet]) -> list[Member]:
        """Also those of an earlier sitting, which count for their marks."""
        every = dict.fromkeys((*sheets, *(mark.sheet for mark in self.marks)))
        return [Member(sheet.scope) for sheet in every if sheet.is_clickable]

    def _taught(
        self,
        group: Group,
        parents: list[Member],
        path: tuple[str, ...],
        marks: list[Mark],
        adds: bool,
        fills_parents: bool = False,
    ) -> tuple[Group, list[Mark]]:
        members = parents if fills_parents else [member for parent in parents for member in parent.members(group)]
        if not any(member.holds(marks[-1]) for member in members):
            group = take_in(group, parents, marks[-1], path, self._rejects if path == marks[-1].path else [])
            members = [member for parent in parents for member in parent.members(group)]
        if len(path) == 1:
            return teach_field(group, members, marks, adds)
        inner = (rule for rule in group.fields if rule.name == path[0] and isinstance(rule, Group))
        taught, kept = self._taught(next(inner, replace(NO_FIELDS, name=path[0])), members, path[1:], marks, adds)
        return with_rules(group, path[0], [taught]), kept


def _without(group: Group, path: tuple[str, ...]) -> Group:
    named = [rule for rule in group.fields if rule.name == path[0] and isinstance(rule, Group) and path[1:]]
    return with_rules(group, path[0], [inner for rule in named if (inner := _without(rule, path[1:])).fields])
