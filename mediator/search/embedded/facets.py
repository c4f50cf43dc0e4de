"""Filters matches by facet values, and counts those values."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from mediator.search.embedded.arrays import Integers, Mask, distinct
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.index import FACETS, VALUES_PER_FACET, Search, commonest_first


def passing(snapshot: Snapshot, search: Search) -> dict[str, Mask]:
    """For each facet with chosen values, the documents that have one of them."""
    return {facet: snapshot.mask(snapshot.values(facet).having(values)) for facet, values in search.chosen.items()}


def narrowed(documents: Mask, filters: Iterable[Mask]) -> Mask:
    return reduce(np.logical_and, filters, documents)


def count_facets(
    snapshot: Snapshot, search: Search, unfiltered: Mask, filters: dict[str, Mask]
) -> dict[str, list[tuple[str, int]]]:
    facets = {}
    for facet in FACETS:
        column = snapshot.values(facet)
        documents = narrowed(unfiltered, (passed for name, passed in filters.items() if name != facet))
        counts = _works(snapshot, facet, documents) if search.fold_works else column.counts(documents)
        found = np.flatnonzero(counts)
        commonest = found[np.argsort(-counts[found], kind="stable")[:VALUES_PER_FACET]]
        shown = {column.texts[code]: int(counts[code]) for code in commonest.tolist()}
        for value in search.chosen.get(facet, ()):
            shown[value] = 0 if (code := column.code(value)) is None else int(counts[code])
        facets[facet] = sorted(shown.items(), key=commonest_first)
    return facets


def _works(snapshot: Snapshot, facet: str, documents: Mask) -> Integers:
    """By code, the number of works in which one of the documents has that value."""
    column = snapshot.values(facet)
    kept, bits = documents[column.documents], len(column.texts).bit_length()
    pairs = distinct(snapshot.works[column.documents[kept]] << bits | column.codes[kept])
    return np.bincount(pairs & (1 << bits) - 1, minlength=len(column.texts))
