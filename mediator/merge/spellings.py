"""Which spelling of one person's name is shown."""

from collections.abc import Sequence

from mediator.merge.names import read_name
from mediator.merge.votes import Claim, elect, support

_CREDIBLE = 1 / 2  # of the winner's support


def best_spelling(claims: Sequence[Claim[str]]) -> str:
    """A name in full beats initials or a surname alone."""
    fullness = {spelling: _fullness(spelling) for spelling in {claim.value for claim in claims}}
    if len(fullness) == 1:
        return claims[0].value
    fullest = max(fullness.values())
    claims = [claim for claim in claims if fullness[claim.value] == fullest]
    called = _usual_first_name(claims)
    claims = [claim for claim in claims if _first_name(claim.value) == called]
    by_length = support(claims, _given_names)
    most = max(count for count, votes in by_length.items() if votes >= _CREDIBLE * max(by_length.values()))
    claims = [claim for claim in claims if _given_names(claim.value) == most]
    return elect(claims, read_name, lambda name: (not name.isupper(), len(name)))


def _usual_first_name(claims: Sequence[Claim[str]]) -> str:
    """Catalogues turn Bob into Robert, but never the reverse: a short form that several give is from the book."""
    votes = support(claims, _first_name)
    winner = max(votes, key=lambda name: (votes[name], len(name), name))
    familiar = [
        name
        for name, its_votes in votes.items()
        if 1 < len(name) < len(winner)
        and its_votes >= _CREDIBLE * votes[winner]
        and len({claim.source for claim in claims if _first_name(claim.value) == name}) > 1
    ]
    return max(familiar, key=lambda name: (votes[name], name), default=winner)


def _first_name(spelling: str) -> str:
    return next(iter(read_name(spelling).given), "")


def _given_names(spelling: str) -> int:
    return len(read_name(spelling).given)


def _fullness(spelling: str) -> int:
    given = read_name(spelling).given
    return bool(given) + any(len(word) > 1 for word in given)
