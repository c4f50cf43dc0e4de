"""The verdict on one list page, and on the book pages that were read with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from mediator.verify.against_habits import unusual
from mediator.verify.against_known import Pair, disagreements
from mediator.verify.findings import Finding, Part
from mediator.verify.habits import Habits, Values, values_of
from wrappers.links import link_key
from wrappers.schema.records import first_text
from wrappers.schema.text import fold
from wrappers.schema.types import RawRecord
from wrappers.walk.entries import Entry


@dataclass(frozen=True)
class Known:
    """What the list, and the book's own page, said of a book before."""

    listed: RawRecord
    detail: RawRecord

    @cached_property
    def values(self) -> dict[Part, Values]:
        return {"list": values_of(self.listed), "detail": values_of(self.detail)}


@dataclass(frozen=True, slots=True)
class Verdict:
    findings: tuple[Finding, ...] = ()
    confirmed: bool = False  # it shows known books as they were
    filled: frozenset[tuple[Part, str]] = frozenset()


def title_key(record: RawRecord) -> str | None:
    return fold(first_text(record, "title")) or None


def address_key(entry: Entry) -> str | None:
    return link_key(entry.address) if entry.address else None


def likeliest(entry: Entry, candidates: Sequence[Known]) -> Known | None:
    """Of the known entries with its title or its link, the one that it has most in common with."""
    values = values_of(entry.listed)
    return max(
        candidates, key=lambda known: sum(values.get(k) == v for k, v in known.values["list"].items()), default=None
    )


def judge(
    entries: Sequence[Entry], known: Sequence[Known | None], habits: dict[Part, Habits], longest_page: int
) -> Verdict:
    both = list(zip(entries, known, strict=True))
    parts: dict[Part, list[tuple[Values, Known | None]]] = {
        "list": [(values_of(entry.listed), old) for entry, old in both],
        # A page that gave nothing counts as an empty record. One that could not be fetched says nothing of the rules.
        "detail": [(values_of(entry.detail) if entry.is_news else {}, old) for entry, old in both if entry.page],
    }
    findings: list[Finding] = []
    is_crowded = len(entries) > longest_page > 0
    for part, records in parts.items():
        pairs = [Pair(values, old.values[part]) for values, old in records if old and old.values[part]]
        strangers = [values for values, old in records if not (old and old.values[part])]
        found = list(disagreements(part, pairs)) or list(unusual(part, strangers, habits[part]))
        # Menus and adverts that the rules now take for books lack not one field, but most.
        if part == "list" and 2 * len(found) >= len(habits[part].shapes) > 1 and is_crowded:
            found = [Finding(part, f"{len(strangers)} records do not look like the site's books")]
        elif found and not any(values for values, _ in records):
            found = [Finding(part, "the rules of <detail> find nothing")]
        findings += found
    filled = frozenset((part, field) for part, records in parts.items() for values, _ in records for field in values)
    standing = unexcused(findings, filled)
    return Verdict(standing, any(known) and not standing, filled)


def unexcused(findings: Iterable[Finding], filled: frozenset[tuple[Part, str]]) -> tuple[Finding, ...]:
    """Where the rules still find a field for known books, the new ones simply have none yet."""
    return tuple(finding for finding in findings if (finding.part, finding.absent) not in filled)
