"""The rules that are worth checking, from the smallest change to the largest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from wrappers.config.types import Field, Group, Rules
from wrappers.learn.repair.assembly import Assembly
from wrappers.learn.repair.checking import Check, check
from wrappers.learn.repair.data import found_groups
from wrappers.learn.repair.known import Known
from wrappers.learn.repair.markup import Lessons
from wrappers.learn.repair.sight import Sight, Steps, is_readable, within

_MOST_DOCUMENTS = 3


def drafts(rules: Rules, names: Sequence[str], known: Known) -> Iterator[Check]:
    """Each with its check. Learning is put off until a draft is asked for."""
    for steps, documents in _documents(rules.within, known):
        yield from _Drafting(replace(rules, within=steps), names, known, documents).drafts()
    yield check(Rules(filters=rules.filters), names, known, is_new=True)


@dataclass
class _Drafting:
    rules: Rules
    names: Sequence[str]
    known: Known
    documents: Mapping[Sight, Sight]
    _learned: list[Group] = field(default_factory=list)

    @property
    def _old(self) -> Sequence[Field | Group]:
        return self.rules.records.fields if isinstance(self.rules.records, Group) else ()

    def drafts(self) -> Iterator[Check]:
        yield from self._assembled(None)
        if next(iter(self.documents.values())).page.is_json:
            for group in found_groups(self.known, self.documents, self._old, self.names):
                yield from self._assembled(group)
            return
        lessons = Lessons(self.known, self.documents, self._old, self.names)
        for examples, tolerant in lessons.tries():
            if learned := lessons.learned(examples, tolerant):
                checks = list(self._assembled(learned))
                # Like a person, reject what is no book, and learn again.
                if checks[-1].odd and (better := lessons.learned(examples, tolerant, checks[-1].odd)):
                    checks += self._assembled(better)
                yield from sorted(checks, key=lambda checked: len(checked.odd))

    def _assembled(self, learned: Group | None) -> Iterator[Check]:
        """In the records that the old rules select, and in those that the new ones do."""
        self._learned[:0] = [learned] if learned else []
        for frame in (self.rules.records, learned):
            if isinstance(frame, Group):
                group = Assembly(frame, self._old, self.documents, self.known).group(self.names, self._learned)
                yield check(replace(self.rules, records=group), self.names, self.known, is_new=True)


def _documents(old: Steps, known: Known) -> list[tuple[Steps, dict[Sight, Sight]]]:
    """The ways into the pages that lead to known books, each with the document that it finds in each page."""
    inner = ((step,) for sight in known.sights for step in sight.inner)
    found = []
    for steps in dict.fromkeys([old, (), *inner]):
        pages = {sight: page for sight in known.sights if (page := within(steps, sight.page)) and is_readable(page)}
        forms = [page.is_json for sight, page in pages.items() if sight in known.shown.values()]
        documents = {
            sight: Sight(page) if steps else sight for sight, page in pages.items() if page.is_json in forms[:1]
        }
        shown = (documents[sight].spelling(*book.label) for book, sight in known.shown.items() if sight in documents)
        if count := sum(map(bool, shown)):
            found.append((2 * count < len(known.shown), steps, documents))
    return [(steps, documents) for _, steps, documents in sorted(found, key=lambda way: way[0])[:_MOST_DOCUMENTS]]
