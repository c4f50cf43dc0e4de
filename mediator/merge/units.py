"""What ISBNs settle before any evidence is weighed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rapidfuzz import fuzz

from mediator.merge.evidence import Likeness, compare
from mediator.merge.keys import loose_keys, work_keys
from mediator.merge.names import share_a_person
from mediator.merge.profiles import Profile, profile_of
from mediator.merge.rulings import Rulings
from wrappers.schema.types import Listing

_LOWEST_ISBN = 978 * 10**10
_SPOKESMEN = 3
_LANDMARKS = 20  # titles of a set or its usual volume, with which an unmarked title is compared
_UNRELATED = 50
_UNRELATED_SHORT = 70
_OVERWHELMING = 3  # times as many listings


class Member:
    """A listing and its row, which is negative for one that is not stored."""

    __slots__ = ("listing", "profile", "row")

    def __init__(self, row: int, listing: Listing) -> None:
        self.row = row
        self.listing = listing
        self.profile = profile_of(listing)

    @property
    def order(self) -> tuple[str, ...]:
        """Settles ties by what the listing says, never by when it came."""
        listing = self.listing
        texts = listing.isbn, listing.source, listing.id, listing.link, listing.title, listing.format, listing.published
        return tuple(text or "" for text in texts)


def family_of(row: int, isbn: str | None) -> int:
    """The listings under one ISBN are a family; any other listing is a family of its own."""
    return int(isbn) if isbn else row


def is_isbn(family: int) -> bool:
    return family >= _LOWEST_ISBN


@dataclass(eq=False)
class Unit:
    """Listings of one family that are one book."""

    members: list[Member] = field(default_factory=list)

    @property
    def isbn(self) -> str | None:
        return self.members[0].listing.isbn

    @cached_property
    def sources(self) -> frozenset[str]:
        return frozenset(member.listing.source for member in self.members)

    @cached_property
    def spokesmen(self) -> list[Member]:
        """The few that are compared with other units: the fullest of those with the commonest title and marks."""
        if len(self.members) == 1:
            return self.members
        titles = Counter(member.profile.title.main for member in self.members)

        def standing(member: Member) -> tuple[int, int]:
            return titles[member.profile.title.main], sum(map(bool, member.profile))

        return sorted(self.members, key=standing, reverse=True)[:_SPOKESMEN]

    @cached_property
    def work_keys(self) -> frozenset[int]:
        return frozenset(key for member in self.spokesmen for key in work_keys(member.profile))

    @cached_property
    def keys(self) -> frozenset[int]:
        return self.work_keys.union(*(loose_keys(member.profile) for member in self.spokesmen))


def likeness(one: Unit, other: Unit) -> Likeness | None:
    """The best that their listings show, unless two of them are of different volumes, editions or formats."""
    if other.members[0].order < one.members[0].order:
        one, other = other, one
    found = [pair for a in one.spokesmen for b in other.spokesmen if (pair := compare(a.profile, b.profile))]
    return max(found, key=lambda pair: (pair.rules_out, pair.points), default=None)


def units_of(family: Sequence[Member], rulings: Rulings) -> list[Unit]:
    if len(family) < 2:
        return [Unit([member]) for member in family]
    members = sorted(family, key=lambda member: member.order)
    parts: defaultdict[object, list[Member]] = defaultdict(list)
    for member, part in zip(members, _parts([member.profile for member in members]), strict=True):
        parts[part].append(member)
    return [unit for part in parts.values() for unit in _as_ruled(part, rulings)]


def _parts(profiles: Sequence[Profile]) -> Iterator[object]:
    """A label for each. Sloppy titles share one; a set, each of its volumes and a stranger get their own."""
    marks = Counter(mark for mark in map(_mark, profiles) if mark is not None)
    usual_title = Counter(profile.title.main for profile in profiles).most_common(1)[0][0]
    usual = max((p for p in profiles if p.title.main == usual_title), key=lambda p: len(p.authors))
    whole_set = next((profile for profile in profiles if profile.is_set), None)
    (commonest, most), (_, next_most), *_ = [*marks.most_common(2), (None, 0), (None, 0)]
    unmarked = commonest if most >= _OVERWHELMING * next_most else "set" if whole_set else None
    marked = {profile.title: profile for profile in profiles if _mark(profile) in ("set", unmarked)}
    landmarks = [profile for profile in marked.values() if _mark(profile) is not None][:_LANDMARKS] if whole_set else []
    for profile in profiles:
        if (mark := _mark(profile)) is not None:
            yield mark
        elif (landmarks and all(_unrelated(profile, it) for it in landmarks)) or _is_stranger(profile, usual):
            yield ("title", profile.title.main)
        else:
            yield unmarked


def _mark(profile: Profile) -> int | str | None:
    return "set" if profile.is_set else profile.volume


def _is_stranger(profile: Profile, usual: Profile) -> bool:
    """Another book altogether, under a mistaken ISBN."""
    return _unrelated(profile, usual) and share_a_person(profile.authors, usual.authors) is False


def _unrelated(one: Profile, other: Profile) -> bool:
    first, second = one.title.whole, other.title.whole
    if first == second or first.isascii() != second.isascii():
        return False
    # A few letters are half found in almost any title.
    return fuzz.partial_ratio(first, second) < (_UNRELATED if min(len(first), len(second)) > 7 else _UNRELATED_SHORT)


def _as_ruled(members: list[Member], rulings: Rulings) -> list[Unit]:
    """Those that were split off have the most rulings against them and come last, so newcomers stay with the rest."""
    if not any(member.row in rulings.apart for member in members):
        return [Unit(members)]
    units: list[Unit] = []
    for member in sorted(members, key=lambda member: len(rulings.apart.get(member.row, ()))):
        allowed = (unit for unit in units if not rulings.part([member.row], [other.row for other in unit.members]))
        if (unit := next(allowed, None)) is None:
            units.append(unit := Unit())
        unit.members.append(member)
    return units
