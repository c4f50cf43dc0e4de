"""Looks up spellings and names in the cluster, for suggestions."""

from collections import Counter
from collections.abc import Callable

from mediator.search.cluster.connection import Json
from mediator.search.cluster.matching import matching
from mediator.search.completion import likeliest
from mediator.search.syntax import Query

_MOST_SPELLINGS = 100
_BOOKS_SAMPLED = 500  # the commonest names show in a sample, and counting them all would not keep up with typing


class Vocabulary:
    def __init__(self, ask: Callable[[Json], Json]) -> None:
        self._ask = ask

    def count(self, query: Query) -> int:
        reply = self._ask({"size": 0, "track_total_hits": True, "query": matching(query)})
        return int(reply["hits"]["total"]["value"])

    def near(self, word: str, most_edits: int) -> Counter[str]:
        spellings = {
            "field": "spellings",
            "max_edits": most_edits,
            "size": _MOST_SPELLINGS,
            # Whatever the word's first letter, length and frequency.
            "prefix_length": 0,
            "min_word_length": 1,
            "max_term_freq": 2**30,
            "suggest_mode": "always",
        }
        found = self._ask({"size": 0, "suggest": {"near": {"text": word, "term": spellings}}})["suggest"]["near"]
        return Counter({option["text"]: option["freq"] for each in found for option in each["options"]})

    def complete(self, begun: str, limit: int) -> list[tuple[str, str]]:
        books = self._names({"prefix": {"names": begun}})
        if len(offers := likeliest(begun, books, limit)) == limit:
            return offers
        return likeliest(begun, books | self._names({"match_phrase_prefix": {"name_words": begun}}), limit)

    def _names(self, query: Json) -> Counter[str]:
        names = {"terms": {"field": "names", "execution_hint": "map", "size": 10 * _BOOKS_SAMPLED}}
        body = {"size": 0, "query": {"bool": {"filter": query}}, "terminate_after": _BOOKS_SAMPLED}
        found = self._ask(body | {"aggs": {"names": names}})["aggregations"]["names"]
        return Counter({bucket["key"]: bucket["doc_count"] for bucket in found["buckets"]})
