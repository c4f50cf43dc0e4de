"""The index as of one commit. Documents are numbered on from one segment to the next."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, chain, compress
from typing import Any

from mediator.search.embedded.manifest import Manifest
from mediator.search.embedded.segment import Segment


class Snapshot:
    def __init__(self, manifest: Manifest, segments: list[Segment]) -> None:
        self.manifest = manifest
        self.segments = segments
        self._bases = list(accumulate((segment.size for segment in segments), initial=0))
        self._columns: dict[str, list[Any]] = {}
        # By facet and whether works are folded: the dearest counts, and the most often wanted.
        self.counts_of_everything: dict[tuple[str, bool], Counter[str]] = {}

    def numbered_segments(self) -> Iterator[tuple[int, Segment]]:
        return zip(self._bases, self.segments, strict=False)

    def column(self, name: str) -> list[Any]:
        if name not in self._columns:
            self._columns[name] = list(chain.from_iterable(segment.columns[name] for segment in self.segments))
        return self._columns[name]

    def where(self, documents: set[int], name: str, test: Callable[[Any], bool]) -> set[int]:
        """Those of `documents` whose cell passes the test, which is run once for each distinct cell."""
        cells = list(map(self.column(name).__getitem__, documents))
        passed = set(filter(test, set(cells)))
        return set(compress(documents, map(passed.__contains__, cells)))

    @cached_property
    def live(self) -> set[int]:
        documents = set(range(self._bases[-1]))
        for base, segment in self.numbered_segments():
            documents.difference_update(map(base.__add__, self.manifest.segments[segment.name]))
        return documents

    @cached_property
    def with_siblings(self) -> set[int]:
        """The documents whose work has other books too."""
        sizes = Counter(map(self.column("work").__getitem__, self.live))
        return self.where(self.live, "work", lambda work: sizes[work] > 1)
