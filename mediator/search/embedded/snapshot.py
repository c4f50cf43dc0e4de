"""The index as of one commit. Documents are numbered on from one segment to the next."""

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from mediator.search.embedded.arrays import Integers, Mask, Numbers, joined
from mediator.search.embedded.postings import PLACE_BITS
from mediator.search.embedded.segment import Segment
from mediator.search.embedded.values import Values


class Snapshot:
    def __init__(self, deleted: Mapping[Segment, frozenset[int]]) -> None:
        """From the segments, each with the documents that are deleted from it."""
        self.deleted = deleted
        *bases, size = accumulate((segment.size for segment in deleted), initial=0)
        self.numbered_segments = list(zip(bases, deleted, strict=True))
        self.live: Mask = np.ones(size, bool)
        for base, segment in self.numbered_segments:
            self.live[base + np.fromiter(deleted[segment], np.int64)] = False
        self._numbers: dict[str, Numbers] = {}
        self._values: dict[str, Values] = {}

    def mask(self, documents: Integers) -> Mask:
        mask = np.zeros_like(self.live)
        mask[documents] = True
        return mask

    def numbers(self, column: str) -> Numbers:
        if column not in self._numbers:
            self._numbers[column] = np.concatenate([np.empty(0), *(part.numbers(column) for part in self.deleted)])
        return self._numbers[column]

    def values(self, column: str) -> Values:
        """It costs by the number of distinct values, after every commit. Where they are many, use `select`."""
        if column not in self._values:
            parts = [(base, segment.values(column)) for base, segment in self.numbered_segments]
            self._values[column] = Values.end_to_end(parts)
        return self._values[column]

    def select(self, column: str, choose: Callable[[Values], Integers]) -> Mask:
        return self.mask(joined(choose(segment.values(column)) + base for base, segment in self.numbered_segments))

    def occurrences(self, field: str, term: str) -> Integers:
        return joined(part.postings.read(field, term) + (base << PLACE_BITS) for base, part in self.numbered_segments)

    def titles(self, documents: Integers) -> NDArray[np.object_]:
        found = np.empty(len(documents), object)
        for base, segment in self.numbered_segments:
            inside = (documents >= base) & (documents < base + segment.size)
            if inside.any():
                column = segment.values("title")
                found[inside] = list(map(column.texts.__getitem__, column.codes[documents[inside] - base].tolist()))
        return found

    @cached_property
    def works(self) -> Integers:
        return self.numbers("work").astype(np.int64)
