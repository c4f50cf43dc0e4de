"""Where each of a book's values came from, and what other sources said."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from mediator.book import Book
from mediator.merge.fusing import FIELDS, claims_of
from mediator.merge.standing import Standings


@dataclass(frozen=True, slots=True)
class Origin:
    field: str
    value: Any
    sources: list[str]  # empty for contributors put together from several lists
    others: list[tuple[Any, list[str]]]  # the commonest first


def origins(book: Book, standings: Standings) -> list[Origin]:
    claims = claims_of(book.listings, standings)
    found = []
    for field in FIELDS:
        if not (value := getattr(book, field)):
            continue
        sources: defaultdict[Any, list[str]] = defaultdict(list)
        for claim in sorted(claims[field], key=lambda claim: (-claim.rank, -claim.weight, claim.source)):
            if claim.source not in sources[claim.value]:
                sources[claim.value].append(claim.source)
        agreeing = sources.pop(value, [])
        found.append(Origin(field, value, agreeing, sorted(sources.items(), key=lambda other: -len(other[1]))))
    return found
