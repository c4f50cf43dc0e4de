"""Respells a query with words from the titles, names and subjects in an index."""

from collections import Counter
from collections.abc import Iterator
from heapq import nsmallest
from itertools import islice, product
from operator import itemgetter
from typing import Protocol

from rapidfuzz.distance import OSA

from mediator.search.analysis import CHUNK
from mediator.search.query import parse_query
from mediator.search.syntax import Query, Text, sought_texts
from wrappers.limits import LIMITS
from wrappers.schema.text import fold

_MOST_WORDS = 12
_CANDIDATES_PER_WORD = 8
_MOST_TRIES = 64


class Lexicon(Protocol):
    def count(self, query: Query) -> int:
        """The number of books that match."""

    def near(self, word: str, most_edits: int) -> Counter[str]:
        """The spellings so close to a folded word, with their numbers of books."""


def respell(lexicon: Lexicon, text: str) -> str | None:
    query = parse_query(text)
    sought = {chunk[0]: part.field for part in sought_texts(query) for chunk in CHUNK.finditer(part.text)}
    words = [word for word in sought if len(word) >= 3 and not word.isdigit()][:_MOST_WORDS]
    unknown = [word for word in words if not lexicon.count(Text(word, sought[word]))]
    if not unknown and lexicon.count(query):
        return None
    best: tuple[int, int, str] | None = None
    for edits, changes in nsmallest(_MOST_TRIES, _respellings(lexicon, words, unknown), key=itemgetter(0)):
        if best and edits > best[0]:
            break
        respelt = _replace(text, changes)
        if respelt != text and len(respelt) <= LIMITS.query_characters:
            found = lexicon.count(parse_query(respelt))
            if found and (best is None or found > best[1]):
                best = edits, found, respelt
    return best[2] if best else None


def _respellings(lexicon: Lexicon, words: list[str], unknown: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Words to their replacements, each time with the number of edits."""
    if unknown:
        options = {word: near for word in unknown if (near := _near(lexicon, word))}
        for choice in islice(product(*options.values()), _CANDIDATES_PER_WORD**3):
            changes = {word: near for word, (_, near) in zip(options, choice, strict=True)}
            yield sum(edits for edits, _ in choice), changes
    else:
        # Every word exists, but not together: one of them may be a slip for another real word.
        for word in words:
            yield from ((edits, {word: near}) for edits, near in _near(lexicon, word))


def _near(lexicon: Lexicon, typed: str) -> list[tuple[int, str]]:
    word = fold(typed)
    books = lexicon.near(word, 1 if len(word) < 6 else 2)
    ranked = sorted((OSA.distance(word, near), -count, near) for near, count in books.items() if near != word)
    return [(edits, near) for edits, _, near in ranked[:_CANDIDATES_PER_WORD]]


def _replace(text: str, changes: dict[str, str]) -> str:
    return CHUNK.sub(lambda chunk: changes.get(chunk[0], chunk[0]), text)
