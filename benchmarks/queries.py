"""What is searched for. Queries are drawn from the books by a seeded generator, and only the empty one repeats."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from statistics import quantiles

from benchmarks.catalogues import Record

_WORD = re.compile(r"(?<![\w'’.&-])[A-Za-z]+(?![\w'’.&-])")
_CHINESE = re.compile(r"[一-鿿]+")


def plain_words(text: str) -> list[str]:
    """Those that every engine cuts out alike."""
    return _WORD.findall(text.lower())


def chinese_part(title: str, chance: Random, length: int) -> str | None:
    runs = [run for run in _CHINESE.findall(title) if len(run) >= length]
    if not runs:
        return None
    run = chance.choice(runs)
    start = chance.randint(0, len(run) - length)
    return run[start : start + length]


def workload(records: Sequence[Record], each: int, seed: int = 0) -> dict[str, list[str]]:
    """By kind of query."""
    chance = Random(seed)

    def drawn(query_for: Callable[[str], str | None]) -> list[str]:
        return list(islice(_distinct(lambda: query_for(chance.choice(records)["title"])), each))

    def two_words(title: str) -> str | None:
        found = plain_words(title)
        return " ".join(chance.sample(found, 2)) if len(found) > 1 else None

    def phrase(title: str) -> str | None:
        found = plain_words(title)
        if len(found) < 2 or found != title.lower().split():
            return None
        start = chance.randrange(len(found) - 1)
        return f'"{found[start]} {found[start + 1]}"'

    books_with = Counter(word for book in records for word in set(plain_words(book.get("description", ""))))
    return {
        "two words": drawn(two_words),
        "a phrase": drawn(phrase),
        "Chinese": drawn(lambda title: chinese_part(title, chance, chance.randint(2, 4))),
        "a common word": [word for word, _ in books_with.most_common(each)],
        "the empty query": [""] * each,
    }


def milliseconds(ask: Callable[[str], object], query: str) -> float:
    started = time.perf_counter()
    ask(query)
    return 1000 * (time.perf_counter() - started)


def percentiles(times: Sequence[float]) -> dict[str, float]:
    cuts = quantiles(times, n=100, method="inclusive")
    return {"p50": cuts[49], "p95": cuts[94]}


def _distinct(draw: Callable[[], str | None]) -> Iterator[str]:
    seen = set()
    while True:
        if (query := draw()) and query not in seen:
            seen.add(query)
            yield query
