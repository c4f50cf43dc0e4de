"""Which ids last when groups join and part."""

from collections.abc import Mapping, Sequence


def inherited_ids(groups: Sequence[Sequence[int]], former: Mapping[int, int]) -> list[list[int]]:
    """For each group of members, the ids that pass to it: it keeps the first, and the others redirect.

    `former` gives the id that each member had. An id goes with its oldest member, which is the lowest.
    """
    oldest = {former[member]: member for member in sorted(former, reverse=True)}
    heirs = {member: old_id for old_id, member in oldest.items()}
    return [[heirs[member] for member in sorted(group) if member in heirs] for group in groups]
