"""Looks up spellings and names, for suggestions."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from mediator.search.completion import likeliest
from mediator.search.embedded.matching import Matcher
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.syntax import Query

_COMMONEST_PER_SEGMENT = 100
_INNER_MATCHES_PER_SEGMENT = 2_000
_LAST_CHARACTER = "\U0010ffff"


class Vocabulary:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._matcher = Matcher(snapshot)

    def count(self, query: Query) -> int:
        return int(np.count_nonzero(self._matcher.matching(query)))

    def near(self, word: str, most_edits: int) -> Counter[str]:
        def close(texts: list[str]) -> Iterable[int]:
            found = process.extract(word, texts, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
            return (code for _, _, code in found)

        return self._commonest("spellings", close)

    def complete(self, begun: str, limit: int) -> list[tuple[str, str]]:
        def beginning(texts: list[str]) -> Iterable[int]:
            return range(bisect_left(texts, begun), bisect_left(texts, begun + _LAST_CHARACTER))

        def holding(texts: list[str]) -> Iterable[int]:
            return islice((code for code, text in enumerate(texts) if begun in text), _INNER_MATCHES_PER_SEGMENT)

        books = self._commonest("names", beginning)
        offers = likeliest(begun, books, limit)
        return offers if len(offers) == limit else likeliest(begun, books | self._commonest("names", holding), limit)

    def _commonest(self, name: str, choose: Callable[[list[str]], Iterable[int]]) -> Counter[str]:
        """Of the values that are chosen from each segment's, with their numbers of books."""
        books: Counter[str] = Counter()
        for base, segment in self._snapshot.numbered_segments:
            column = segment.values(name)
            if len(codes := np.fromiter(choose(column.texts), np.int64)):
                counts = column.counts(self._snapshot.live[base : base + segment.size])
                for code in codes[np.argsort(-counts[codes], kind="stable")[:_COMMONEST_PER_SEGMENT]].tolist():
                    books[column.texts[code]] += int(counts[code])
        return +books
