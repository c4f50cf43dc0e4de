"""Weighing what sources say of one field."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

Value = TypeVar("Value")
Key = TypeVar("Key", bound=Hashable)


class Claim(NamedTuple, Generic[Value]):
    value: Value
    source: str
    rank: int
    weight: float


def leading(claims: Sequence[Claim[Value]]) -> list[Claim[Value]]:
    """Those from the publisher's own site, if it has spoken."""
    rank = max(claim.rank for claim in claims)
    return [claim for claim in claims if claim.rank == rank]


def support(claims: Iterable[Claim[Value]], key: Callable[[Value], Key]) -> dict[Key, float]:
    """A source has one vote for a value, however many listings it has."""
    voters: defaultdict[Key, dict[str, float]] = defaultdict(dict)
    for claim in claims:
        voters[key(claim.value)][claim.source] = claim.weight
    # Rounded, or the order of adding would settle ties.
    return {value: round(sum(weights.values()), 6) for value, weights in voters.items()}


def elect(
    claims: Sequence[Claim[Value]],
    key: Callable[[Value], Hashable] = str,
    merit: Callable[[Value], object] = lambda value: len(str(value)),
) -> Value:
    """The best supported value, in its best supported spelling. `merit` settles ties."""
    claims = leading(claims)
    by_spelling = support(claims, lambda value: value)
    if len(by_spelling) == 1:
        return claims[0].value
    keys = {value: key(value) for value in by_spelling}
    by_key = support(claims, keys.__getitem__)
    return max(keys, key=lambda value: (by_key[keys[value]], by_spelling[value], merit(value), str(value)))
