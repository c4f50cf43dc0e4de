"""Counts a search's books, works and facets in the cluster, exactly."""

from collections.abc import Callable

from mediator.search.cluster.connection import Json
from mediator.search.cluster.matching import chosen, unfiltered
from mediator.search.index import FACETS, VALUES_PER_FACET, Hits, Search, commonest_first

_MOST_CANDIDATES = 8_000  # for each facet; a cluster refuses 65,536 buckets in all

# The cluster's own `cardinality` only estimates. This marks each work in a bit set, kept in pages so as to stay small.
_WORKS = {
    "scripted_metric": {
        "init_script": "state.pages = new HashMap()",
        "map_script": """
            long work = doc['work'].value;
            Map pages = state.pages;
            BitSet page = (BitSet) pages.get(work >> 13);
            if (page == null) { page = new BitSet(); pages.put(work >> 13, page) }
            page.set((int) (work & 8191))""",
        "combine_script": "long n = 0; for (BitSet page : state.pages.values()) { n += page.cardinality() } return n",
        "reduce_script": "long n = 0; for (def part : states) { n += part ?: 0 } return n",
    }
}


def count(ask: Callable[[Json], Json], search: Search) -> Hits:
    """All of the hits but their ids."""
    query, candidates = {"bool": {"filter": unfiltered(search)}}, 2 * VALUES_PER_FACET
    facets = FACETS if search.facets else ()
    while True:
        aggregations = {facet: _facet(search, facet, candidates) for facet in facets}
        aggregations["found"] = {"filter": chosen(search), "aggs": {"works": _WORKS}}
        found = ask({"size": 0, "query": query, "aggs": aggregations})["aggregations"]
        if candidates >= _MOST_CANDIDATES or all(_is_settled(found[facet]["commonest"]) for facet in facets):
            shown = {facet: _shown(search, facet, found[facet]) for facet in facets}
            return Hits([], found["found"]["doc_count"], found["found"]["works"]["value"], shown)
        candidates = min(5 * candidates, _MOST_CANDIDATES)


def _facet(search: Search, facet: str, candidates: int) -> Json:
    def values(**options: object) -> Json:
        terms = {"terms": {"field": f"facet.{facet}", "collect_mode": "breadth_first", **options}}
        return terms | {"aggs": {"works": _WORKS}} if search.fold_works else terms

    parts = {"commonest": values(size=candidates)}
    if picked := search.chosen.get(facet):
        parts["chosen"] = values(size=len(picked), include=list(picked))
    return {"filter": chosen(search, except_for=facet), "aggs": parts}


def _is_settled(commonest: Json) -> bool:
    """Candidates come by their numbers of books. One that is left out has no more works than the last has books."""
    if not commonest["sum_other_doc_count"]:
        return True
    last = commonest["buckets"][-1]
    return commonest_first(_counts(commonest)[VALUES_PER_FACET - 1]) <= commonest_first(
        (last["key"], last["doc_count"])
    )


def _shown(search: Search, facet: str, found: Json) -> list[tuple[str, int]]:
    shown = dict.fromkeys(search.chosen.get(facet, ()), 0) | dict(_counts(found["commonest"])[:VALUES_PER_FACET])
    if "chosen" in found:
        shown.update(_counts(found["chosen"]))
    return sorted(shown.items(), key=commonest_first)


def _counts(terms: Json) -> list[tuple[str, int]]:
    counts = (
        (bucket["key"], bucket["works"]["value"] if "works" in bucket else bucket["doc_count"])
        for bucket in terms["buckets"]
    )
    return sorted(counts, key=commonest_first)
