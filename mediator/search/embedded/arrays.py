"""The arrays that matching, counting and ranking work on."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]  # by document number, whether each is in a set
Integers: TypeAlias = NDArray[np.int64]
Numbers: TypeAlias = NDArray[np.float64]

NOTHING: Integers = np.empty(0, np.int64)


def joined(parts: Iterable[Integers]) -> Integers:
    return np.concatenate([NOTHING, *parts])


def distinct(numbers: Integers) -> Integers:
    """Ascending. `np.unique` takes several times as long."""
    ordered = np.sort(numbers)
    return np.concatenate((ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))


def renumbering(kept: Mask) -> Integers:
    """Each one's number once those not kept are gone."""
    return np.cumsum(kept, dtype=np.int64) - 1
