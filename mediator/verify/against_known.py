"""A page's records beside what the site said of the same books before."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from mediator.verify.findings import Finding, Part, quoted
from mediator.verify.habits import PARSED, Values, shape_of
from wrappers.learn.kinds import letters
from wrappers.schema.prices import parse_price

_STEADY = ("title", "subtitle", "author", "translator", "editor", "publisher", "isbn", "pages", "format", "series")
_PRICES = ("price", "list_price")
_PASSING = ("availability", "list_price")  # these come and go, as with a sale
_ALIKE = 80
_BEYOND_A_SALE = 4  # times


class Pair(NamedTuple):
    now: Values
    before: Values


def disagreements(part: Part, pairs: Sequence[Pair]) -> Iterator[Finding]:
    for field in dict.fromkeys(field for pair in pairs for field in pair.before):
        had = [pair for pair in pairs if field in pair.before]
        if field not in _PASSING and _is_most([pair for pair in had if field not in pair.now], had):
            yield Finding(part, f"the {field} is gone from books that had one")
            continue
        both = [pair for pair in had if field in pair.now]
        moved = [pair for pair in both if not _same(field, pair.now[field][0], pair.before[field][0])]
        if other := _swapped_with(field, moved, both):
            yield Finding(part, f"the {field} holds what used to be the {other}")
        elif _is_most(wrong := [pair for pair in moved if _is_wrong(field, pair)], both):
            before, now = quoted(wrong[0].before[field][0]), quoted(wrong[0].now[field][0])
            yield Finding(part, f"the {field} of {len(wrong)} known books has changed, as from {before} to {now}")


def _is_most(some: Sequence[Pair], pairs: Sequence[Pair]) -> bool:
    """One book may be corrected, or two among many; the rules are at fault when most change at once."""
    return len(some) == len(pairs) > 1 or (len(some) > 2 and 2 * len(some) > len(pairs))


def _same(field: str, now: str, before: str) -> bool:
    if now == before or field not in PARSED:
        return now == before or fuzz.ratio(letters(now), letters(before)) >= _ALIKE
    parse = PARSED[field][1]
    return parse(now) == parse(before) is not None


def _is_wrong(field: str, pair: Pair) -> bool:
    now, before = pair.now[field][0], pair.before[field][0]
    if field in _PRICES and (old := parse_price(before)) and old.amount:
        new = parse_price(now)
        return new is None or not old.amount / _BEYOND_A_SALE <= new.amount <= old.amount * _BEYOND_A_SALE
    return field in _STEADY or shape_of(field, now) not in (field, shape_of(field, before))


def _swapped_with(field: str, moved: Sequence[Pair], pairs: Sequence[Pair]) -> str | None:
    for other in dict.fromkeys(name for pair in moved for name in pair.before if name != field):
        taken = [pair for pair in moved if pair.now[field][:1] == pair.before.get(other, [])[:1]]
        mutual = [pair for pair in taken if pair.before[field][:1] == pair.now.get(other, [])[:1]]
        # When a sale ends, the price takes the list price's value by right.
        if 2 * len(mutual) > len(pairs) or (_is_most(taken, pairs) and {field, other} != set(_PRICES)):
            return other
    return None
