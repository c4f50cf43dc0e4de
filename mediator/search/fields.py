"""What is searched in a book. The index and the plain scan both read it from here, so they agree."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from itertools import repeat
from typing import TypeAlias

from mediator.book import Book
from mediator.search.analysis import CHUNK, PIECES_REMEMBERED, PLAIN_WORD, Phrase, Token, spaced_tokens, tokens
from mediator.search.plurals import stem
from wrappers.schema.text import fold

Places: TypeAlias = dict[str, set[int]]  # where each term stands in a field

TEXT_FIELDS = ("title", "author", "series", "subject", "publisher", "description")
# The main title is in the title too. It is held once more, with its plurals as they are, only to rank by.
RANKED_FIELDS = ("main_title", *TEXT_FIELDS)
KEYWORD_FIELDS = ("isbn", "site", "format", "language")

WORDS_PER_FIELD = 50_000  # later ones are not searched
GAP = "~"  # follows each value, to keep a phrase from running over two authors
ALIAS_MARK = "|"

_UNSTEMMED_FIELDS = ("author", "main_title")  # Adams is not Adam
_AFTER_MAIN_TITLE = re.compile(r"(?<=.)(?:[:：(（\[【]|——| [-–—] )")


def texts(book: Book, field: str) -> list[str]:
    values: Iterable[str | None]
    match field:
        case "title":
            values = [f"{book.title} {book.subtitle or ''}"]
        case "main_title":
            values = [main_title(book)]
        case "author":
            values = (contributor.name for contributor in book.contributors)
        case "subject":
            values = book.subjects
        case _:
            values = [getattr(book, field)]
    return [value for value in values if value]


def main_title(book: Book) -> str:
    """What comes before any colon, dash or bracket."""
    return _AFTER_MAIN_TITLE.split(book.title, maxsplit=1)[0]


def keywords(book: Book, field: str) -> set[str]:
    return {fold(value) for value in whole_values(book, field)}


def whole_values(book: Book, field: str) -> list[str]:
    """The distinct values of a facet or a keyword field."""
    values: Iterable[str | None]
    match field:
        case "site":
            values = (listing.source for listing in book.listings)
        case "isbn":
            values = [book.isbn, *(listing.isbn for listing in book.listings)]
        case "subject":
            values = book.subjects
        case "year":
            values = [book.published and book.published[:4]]
        case _:
            values = [getattr(book, field)]
    return sorted({value for value in values if value})


def first_day(partial_date: str | None) -> int | None:
    """The ordinal of a day, or of the first day of a month or year."""
    try:
        return date.fromisoformat(f"{partial_date}-01-01"[:10]).toordinal() if partial_date else None
    except ValueError:
        return None


def term(word: str, field: str) -> str:
    return word if field in _UNSTEMMED_FIELDS else stem(word)


def terms(phrase: Phrase, field: str) -> Phrase:
    return tuple(term(word, field) for word in phrase)


def slots(book: Book, field: str) -> list[str]:
    """What an index holds of a field: for each place, its term and any aliases, as in `node|nodejs`."""
    found: list[str] = []
    for text in texts(book, field):
        for piece in map(_slots, text.split(), repeat(field in _UNSTEMMED_FIELDS)):
            found += piece
        found.append(GAP)
    return found[:-1][:WORDS_PER_FIELD]


@lru_cache(maxsize=PIECES_REMEMBERED)
def _slots(piece: str, unstemmed: bool) -> tuple[str, ...]:
    folded, field = fold(piece), "author" if unstemmed else "title"
    if plain := PLAIN_WORD.fullmatch(folded):
        return (term(plain[1], field),)
    found: list[str] = []
    for chunk in CHUNK.finditer(folded):
        found += chunk[1] or [ALIAS_MARK.join(_terms_of(token, field)) for token in spaced_tokens(chunk[0])]
    return tuple(found)


def book_places(book: Book, field: str) -> Places:
    return places((tokens(fold(text)) for text in texts(book, field)), field)


def places(values: Iterable[Iterable[Token]], field: str) -> Places:
    found: Places = {}
    place = 0
    for value in values:
        for token in value:
            if place >= WORDS_PER_FIELD:
                return found
            for key in _terms_of(token, field):
                found.setdefault(key, set()).add(place)
            place += 1
        place += 1
    return found


def phrase_starts(where: Places, phrase: Phrase) -> list[int]:
    """The places from which the terms follow one another."""
    return [
        start
        for start in where.get(phrase[0], ())
        if all(place in where.get(key, ()) for place, key in enumerate(phrase, start))
    ]


def _terms_of(token: Token, field: str) -> Phrase:
    return terms((token.word, *(alias for alias, _ in token.aliases)), field)
