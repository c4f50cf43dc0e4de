"""What is searched in a book. The index and the plain scan both read it from here, so they agree."""

from collections.abc import Iterable
from datetime import date

from mediator.book import Book
from mediator.search.analysis import Phrase, Token, tokens
from mediator.search.plurals import stem
from wrappers.schema.text import fold

TEXT_FIELDS = ("title", "author", "series", "subject", "publisher", "description")
KEYWORD_FIELDS = ("isbn", "site", "format", "language")

# A term's places in a field are a string, one character a place: small, and quick to build and to compare.
# They leave NUL free as a separator, and stop short of the surrogates, which UTF-8 cannot hold.
FIRST_PLACE = 1
_LAST_PLACE = 0xD7FF


def texts(book: Book, field: str) -> list[str]:
    values: Iterable[str | None]
    match field:
        case "title":
            values = [f"{book.title} {book.subtitle or ''}"]
        case "author":
            values = (contributor.name for contributor in book.contributors)
        case "subject":
            values = book.subjects
        case _:
            values = [getattr(book, field)]
    return [value for value in values if value]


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
    return word if field == "author" else stem(word)  # Adams is not Adam


def terms(phrase: Phrase, field: str) -> Phrase:
    return tuple(term(word, field) for word in phrase)


def book_places(book: Book, field: str) -> dict[str, str]:
    return places((tokens(fold(text)) for text in texts(book, field)), field)


def places(values: Iterable[Iterable[Token]], field: str) -> dict[str, str]:
    """Where each term stands. A gap after each value keeps a phrase from running over two authors."""
    found: dict[str, str] = {}
    place = FIRST_PLACE
    for value in values:
        for word, _, _, aliases in value:
            if place > _LAST_PLACE:
                return found
            key = term(word, field)
            found[key] = found.get(key, "") + chr(place)
            for alias, _ in aliases:
                key = term(alias, field)
                found[key] = found.get(key, "") + chr(place)
            place += 1
        place += 1
    return found


def phrase_starts(places_of_terms: Iterable[str]) -> list[int]:
    """The places from which the terms follow one another."""
    remaining = iter(places_of_terms)
    starts = list(map(ord, next(remaining)))
    for distance, later in enumerate(remaining, 1):
        starts = [start for start in starts if chr(start + distance) in later]
        if not starts:
            break
    return starts
