"""One list of contributors from many. Sources leave people out far more often than they invent them."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from mediator.merge.names import Name, read_name, same_person
from mediator.merge.spellings import best_spelling
from mediator.merge.votes import Claim, elect, leading, support
from wrappers.schema.types import Contributor

Credits: TypeAlias = tuple[Contributor, ...]

_CREDIBLE = 0.25  # of the support that the best known person has
_MOST_PEOPLE = 100
_PUBLISHING_HOUSE = re.compile(r"^Press | (?:Press|Publishing|Publishers|Publications|Books)\b|出版社")


@dataclass(eq=False)
class _Person:
    name: Name
    mentions: list[Claim[Contributor]] = field(default_factory=list)
    weight: float = 0


def fuse_people(claims: Sequence[Claim[Credits]]) -> Credits:
    """The best list that some source gave, each name at its fullest, and anyone in a role that the list lacks."""
    lists = {claim.value for claim in claims}
    if len(lists) == 1 or max(map(len, lists)) > _MOST_PEOPLE:
        return elect(claims)
    claims = _without_publishers(claims, lists)
    people = _people(claims)
    bar = _CREDIBLE * max(person.weight for person in people.values())
    votes = support(leading(claims), lambda credited: credited)

    def merit(credited: Credits) -> tuple[float, float, str]:
        named = {people[credit.name] for credit in credited}
        return round(sum(person.weight - bar for person in named), 6), votes[credited], str(credited)

    best = max(votes, key=merit)
    chosen = {people[credit.name]: None for credit in best}
    outranks = len(leading(claims)) < len(claims)
    credited = [_credit(person) for person in chosen if outranks or person.weight >= bar]
    roles = {credit.role for credit in credited} | {"author", "editor", "contributor"}
    with_other_roles = {claim.value for claim in claims if any(credit.role not in roles for credit in claim.value)}
    for other in sorted(with_other_roles, key=lambda credited: (-len(credited), str(credited))):
        missing = [people[credit.name] for credit in other if credit.role not in roles]
        credited += [_credit(person) for person in missing if person not in chosen and person.weight >= bar]
        chosen |= dict.fromkeys(missing)
        roles |= {credit.role for credit in credited}
    return tuple(credited) or best


def _without_publishers(claims: Sequence[Claim[Credits]], lists: set[Credits]) -> Sequence[Claim[Credits]]:
    """Sellers slip the publisher in among the authors. It stays where nobody else is named, or everybody names it."""
    houses = {credit for credited in lists for credit in credited if _PUBLISHING_HOUSE.search(credit.name)}
    strays = {house for house in houses if not all(house in credited for credited in lists)}
    if not strays:
        return claims
    rest = (claim._replace(value=tuple(it for it in claim.value if it not in strays)) for claim in claims)
    return [claim for claim in rest if claim.value] or claims


def _people(claims: Sequence[Claim[Credits]]) -> dict[str, _Person]:
    """Who each spelling stands for."""
    mentions: defaultdict[str, list[Claim[Contributor]]] = defaultdict(list)
    for credited, source, rank, weight in claims:
        for credit in credited:
            mentions[credit.name].append(Claim(credit, source, rank, weight))
    known: list[_Person] = []
    people = {}
    # Full names go first, so that a bare surname finds its owner.
    for spelling in sorted(mentions, key=lambda text: (not read_name(text).given, -len(mentions[text]), text)):
        name = read_name(spelling)
        person = next((person for person in known[:_MOST_PEOPLE] if same_person(name, person.name)), None)
        if person is None:
            known.append(person := _Person(name))
        person.mentions += mentions[spelling]
        people[spelling] = person
    for person in known:
        person.weight = support(person.mentions, lambda _: None)[None]
    return people


def _credit(person: _Person) -> Contributor:
    """Any other role beats author, which is what sites assume."""
    mentions = leading(person.mentions)
    votes = support(mentions, lambda credit: credit.role)
    role = max(votes, key=lambda role: (votes[role], role != "author", role))
    names = [Claim(credit.name, source, rank, weight) for credit, source, rank, weight in mentions]
    return Contributor(best_spelling(names), role)
