"""Puts matches in order, folds them into works, and cuts out the page."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mediator.search.embedded.arrays import Integers, Numbers, joined
from mediator.search.embedded.columns import UNDATED
from mediator.search.embedded.matching import Matcher
from mediator.search.embedded.ranking import score
from mediator.search.index import Search
from mediator.search.relevance import Sought

# Gives documents the values that they are sorted by, lowest first.
_Key: TypeAlias = Callable[[Integers], NDArray[Any]]


def page_of_ids(matcher: Matcher, search: Search, documents: Integers) -> list[int]:
    snapshot, offset = matcher.snapshot, max(search.offset, 0)
    stop = len(documents) if search.limit is None else min(len(documents), offset + search.limit)
    if stop <= offset:
        return []
    keys = [*_keys(matcher, search, documents), snapshot.numbers("id").__getitem__]
    wanted = 2 * stop if search.fold_works else stop
    while True:
        page = _first(documents, keys, wanted)
        if search.fold_works:
            page = page[np.sort(np.unique(snapshot.works[page], return_index=True)[1])]
        if len(page) >= stop or wanted >= len(documents):
            ids: list[int] = snapshot.numbers("id")[page[offset:stop]].astype(np.int64).tolist()
            return ids
        wanted *= 4  # folding left too few


def _first(documents: Integers, keys: list[_Key], wanted: int) -> Integers:
    """Only what can reach the page is sorted: each key decides among those that the one before left tied."""
    chosen = []
    for key in keys:
        if len(documents) <= wanted:
            break
        values = key(documents)
        last = np.partition(values, wanted - 1)[wanted - 1]
        chosen.append(documents[values < last])
        documents, wanted = documents[values == last], wanted - len(chosen[-1])
    page = joined([*chosen, documents])
    return page[np.lexsort([key(page) for key in reversed(keys)])]


def _keys(matcher: Matcher, search: Search, documents: Integers) -> list[_Key]:
    snapshot = matcher.snapshot
    days = snapshot.numbers("new_on")

    def newest(some: Integers) -> Numbers:
        return -days[some]

    def oldest(some: Integers) -> Numbers:
        return np.where(days[some] == UNDATED, np.inf, days[some])

    if sought := Sought.by(search):
        scores = np.zeros(len(days))
        scores[documents] = score(matcher, sought, documents)
        return [lambda some: -scores[some], lambda some: abs(oldest(some) - search.today.toordinal())]
    title: list[_Key] = [snapshot.numbers("title_start").__getitem__, snapshot.titles]
    match search.sort:
        case "oldest":
            return [oldest, *title]
        case "title":
            return [*title, newest]
        case "price":
            return [snapshot.numbers("lowest_price").__getitem__, newest]
        case _:
            return [newest, *title]
