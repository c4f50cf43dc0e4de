"""A column of texts, of which a document may have any number."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from mediator.search.embedded.arrays import Integers, Mask, joined, renumbering


@dataclass(frozen=True, slots=True)
class Values:
    texts: list[str]  # distinct and sorted
    # Side by side, a document and the position in `texts` of a value that it has; by document.
    documents: Integers
    codes: Integers

    @classmethod
    def of(cls, cells: Sequence[Sequence[str]]) -> "Values":
        """From each document's values."""
        texts = sorted(set(chain.from_iterable(cells)))
        documents = np.repeat(np.arange(len(cells), dtype=np.int64), list(map(len, cells)))
        return cls(texts, documents, _codes(_numbered(texts), chain.from_iterable(cells)))

    @classmethod
    def end_to_end(cls, parts: Sequence[tuple[int, "Values"]]) -> "Values":
        """From parts, each with the number that its first document gets."""
        texts = list(dict.fromkeys(sorted(chain.from_iterable(part.texts for _, part in parts))))
        code_of = _numbered(texts)
        documents = joined(part.documents + base for base, part in parts)
        return cls(texts, documents, joined(_codes(code_of, part.texts)[part.codes] for _, part in parts))

    def keeping(self, documents: Mask) -> "Values":
        """With only these documents, numbered anew."""
        kept, used = documents[self.documents], self.counts(documents) > 0
        renumbered = renumbering(documents)[self.documents[kept]]
        return Values(list(compress(self.texts, used)), renumbered, renumbering(used)[self.codes[kept]])

    def counts(self, documents: Mask) -> Integers:
        """By code."""
        return np.bincount(self.codes[documents[self.documents]], minlength=len(self.texts))

    def code(self, text: str) -> int | None:
        at = bisect_left(self.texts, text)
        return at if self.texts[at : at + 1] == [text] else None

    def having(self, texts: Iterable[str]) -> Integers:
        """The documents with any of these values."""
        wanted = np.zeros(len(self.texts), bool)
        wanted[[code for code in map(self.code, texts) if code is not None]] = True
        return self.documents[wanted[self.codes]]

    def passing(self, test: Callable[[str], bool]) -> Integers:
        return self.having(filter(test, self.texts))


def _numbered(texts: list[str]) -> dict[str, int]:
    return dict(zip(texts, range(len(texts)), strict=True))


def _codes(code_of: dict[str, int], texts: Iterable[str]) -> Integers:
    return np.fromiter(map(code_of.__getitem__, texts), np.int64)
