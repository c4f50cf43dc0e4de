"""Puts matches in order, folds them into works, and cuts out the page."""

from collections.abc import Callable
from heapq import nsmallest
from math import inf
from typing import Any, TypeAlias

from mediator.search.embedded.matching import Matcher
from mediator.search.embedded.ranking import score
from mediator.search.index import Search
from mediator.search.syntax import sought_texts

_Key: TypeAlias = Callable[[int], Any]


def page_of_ids(matcher: Matcher, search: Search, documents: set[int]) -> list[int]:
    offset = max(search.offset, 0)
    stop = len(documents) if search.limit is None else offset + search.limit
    if not documents or stop <= offset:
        return []
    ids, works = matcher.snapshot.column("id"), matcher.snapshot.column("work")
    key, tie_break = _keys(matcher, search, documents)
    keys = list(map(key, documents))
    wanted = stop
    while True:
        # Only what can reach the page is sorted. Folding may leave too few, and then more are taken.
        worst = nsmallest(wanted, keys)[-1] if wanted < len(keys) else max(keys)
        leaders = [
            (value, tie_break(document), ids[document], works[document])
            for document, value in zip(documents, keys, strict=True)
            if value <= worst
        ]
        page: dict[int, int] = {}
        for _, _, book, work in sorted(leaders):
            page.setdefault(work if search.fold_works else book, book)
        if len(page) >= stop or len(leaders) == len(keys):
            return list(page.values())[offset:stop]
        wanted = 4 * len(leaders)


def _keys(matcher: Matcher, search: Search, documents: set[int]) -> tuple[_Key, _Key]:
    """The order, lowest first, and what settles its ties before the id does."""
    column = matcher.snapshot.column
    days, titles = column("new_on"), column("title")

    def newest(document: int) -> int:
        return -(days[document] or 0)

    if search.sort == "relevance" and (sought := list(sought_texts(search.query))):
        scores, today = score(matcher, sought, documents), search.today.toordinal()
        return lambda document: -scores[document], lambda document: abs((days[document] or inf) - today)
    if search.sort == "oldest":
        return lambda document: days[document] or inf, titles.__getitem__
    if search.sort == "title":
        return titles.__getitem__, newest
    if search.sort == "price":
        prices = column("lowest_price")
        return lambda document: inf if prices[document] is None else prices[document], newest
    return newest, titles.__getitem__
