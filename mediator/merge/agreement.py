"""How often each listing of a book sides with the others. Every source counts alike here, so that the
reliability estimated from it never feeds on itself."""

from collections import Counter
from collections.abc import Hashable, Sequence

from mediator.merge.names import read_name
from mediator.merge.people import Credits, fuse_people
from mediator.merge.units import Member
from mediator.merge.votes import Claim

_QUORUM = 3  # when two disagree, nothing shows which is wrong


def agreement(members: Sequence[Member]) -> dict[int, tuple[int, int]]:
    """For each row, in how many fields it agrees with the consensus, and in how many there is one to compare."""
    if len({member.listing.source for member in members}) < _QUORUM:
        return {}
    said = {member.row: _comparable(member) for member in members}
    consensus = [
        _consensus({(member.listing.source, said[member.row][field]) for member in members})
        for field in range(len(said[members[0].row]))
    ]
    credited = [Claim(m.listing.contributors, m.listing.source, 0, 1) for m in members if m.listing.contributors]
    if len({claim.source for claim in credited}) >= _QUORUM:
        consensus[0] = _surnames(fuse_people(credited))
    tallies = {}
    for row, values in said.items():
        outcomes = [value == usual for value, usual in zip(values, consensus, strict=True) if value and usual]
        tallies[row] = sum(outcomes), len(outcomes)
    return tallies


def _comparable(member: Member) -> tuple[Hashable, ...]:
    profile = member.profile
    year = profile.published and profile.published[:4]
    return _surnames(member.listing.contributors), profile.title.main, profile.publisher, year, profile.pages


def _surnames(credited: Credits) -> frozenset[str]:
    return frozenset(read_name(credit.name).surname for credit in credited)


def _consensus(votes: set[tuple[str, Hashable]]) -> Hashable:
    counts = Counter(value for _, value in votes if value)
    (winner, most), (_, next_most), *_ = [*counts.most_common(2), (None, 0), (None, 0)]
    return winner if counts.total() >= _QUORUM and most > next_most else None
