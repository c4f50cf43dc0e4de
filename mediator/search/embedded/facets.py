"""Filters matches by facet values, and counts those values."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nsmallest

from mediator.search.embedded.columns import unpack
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.index import FACETS, VALUES_PER_FACET, Search


def filtered(snapshot: Snapshot, documents: set[int], filters: Mapping[str, Sequence[str]]) -> dict[str, set[int]]:
    """For each facet with chosen values, the documents that have one of them."""
    return {facet: _having(snapshot, documents, facet, set(filters[facet])) for facet in FACETS if filters.get(facet)}


def count_facets(
    snapshot: Snapshot, search: Search, documents: set[int], passing: dict[str, set[int]]
) -> dict[str, list[tuple[str, int]]]:
    facets = {}
    for facet in FACETS:
        others = [passed for name, passed in passing.items() if name != facet]
        counts = _count(snapshot, set.intersection(*others) if others else documents, facet, search.fold_works)
        shown = dict(nsmallest(VALUES_PER_FACET, counts.items(), key=_commonest_first))
        shown |= {value: counts[value] for value in search.filters.get(facet, ())}
        facets[facet] = sorted(shown.items(), key=_commonest_first)
    return facets


def _having(snapshot: Snapshot, documents: set[int], facet: str, chosen: set[str]) -> set[int]:
    return snapshot.where(documents, facet, lambda cell: not chosen.isdisjoint(unpack(cell)))


def _count(snapshot: Snapshot, documents: set[int], facet: str, by_work: bool) -> Counter[str]:
    if len(documents) < len(snapshot.live):
        return _tally(snapshot, documents, facet, by_work)
    if (facet, by_work) not in snapshot.counts_of_everything:
        snapshot.counts_of_everything[facet, by_work] = _tally(snapshot, documents, facet, by_work)
    return snapshot.counts_of_everything[facet, by_work]


def _tally(snapshot: Snapshot, documents: set[int], facet: str, by_work: bool) -> Counter[str]:
    column = snapshot.column(facet)
    cells = Counter(map(column.__getitem__, documents))
    counts: Counter[str] = Counter()
    if by_work:
        siblings = documents & snapshot.with_siblings
        sibling_cells = list(map(column.__getitem__, siblings))
        cells.subtract(Counter(sibling_cells))
        of_works = set(zip(map(snapshot.column("work").__getitem__, siblings), sibling_cells, strict=True))
        counts.update(value for _, value in {(work, value) for work, cell in of_works for value in unpack(cell)})
    for cell, count in cells.items():
        for value in unpack(cell):
            counts[value] += count
    return counts


def _commonest_first(entry: tuple[str, int]) -> tuple[int, str]:
    return -entry[1], entry[0]
