"""Whether two names can be one person's."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from wrappers.schema.contributors.names import EAST_ASIAN
from wrappers.schema.text import fold

_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "inc", "ltd", "llc"})
_WORD = re.compile(r"[^\W_]+")
_LATIN_WORD = re.compile(r"[a-z]+")
_MISSPELT = 80
_TRANSLITERATED = 66  # one character in three may be another with the same sound


class Name(NamedTuple):
    surname: str  # the whole of a Chinese, Japanese or Korean name
    given: tuple[str, ...]
    east_asian: bool


@lru_cache(maxsize=16384)
def read_name(text: str) -> Name:
    folded = fold(text).replace("'", "").replace("’", "")
    east_asian = bool(EAST_ASIAN.search(folded))
    if east_asian:
        folded = _LATIN_WORD.sub(".", folded).replace(" ", "")
    *given, surname = [word for word in _WORD.findall(folded) if word not in _SUFFIXES] or [folded]
    return Name(surname, tuple(given), east_asian)


def same_person(one: Name, other: Name) -> bool:
    if one.east_asian or other.east_asian:
        return _same_in_characters(one, other)
    if one.surname == other.surname or fuzz.ratio(one.surname, other.surname) > _MISSPELT:
        initials = [{word[0] for word in name.given} for name in (one, other)]
        return not all(initials) or bool(initials[0] & initials[1])
    return one.surname in other.given and other.surname in one.given


def share_a_person(one: Sequence[Name], other: Sequence[Name]) -> bool | None:
    """None where it cannot be told: a list is empty, or the two are in different scripts."""
    pairs = [(a, b) for a in one for b in other if a.east_asian == b.east_asian]
    return any(same_person(*pair) for pair in pairs) if pairs else None


def _same_in_characters(one: Name, other: Name) -> bool:
    first, second = ("".join((*name.given, name.surname)) for name in (one, other))
    if first == second or any(len(a) > 1 and a in b for a, b in ((one.surname, second), (other.surname, first))):
        return True
    return bool(one.given or other.given) and fuzz.ratio(first, second) >= _TRANSLITERATED
