"""Decides whether one book matches a query, with no index. Live results are filtered by it."""

from collections.abc import Callable
from functools import cache, partial

from mediator.book import Book
from mediator.search.analysis import clauses
from mediator.search.fields import TEXT_FIELDS, Places, book_places, first_day, keywords, phrase_starts, terms
from mediator.search.syntax import And, DateRange, Keyword, Not, Or, PriceRange, Query, Text


def matches(query: Query, book: Book) -> bool:
    return _matches(query, book, cache(partial(book_places, book)))


def _matches(query: Query, book: Book, places: Callable[[str], Places]) -> bool:
    match query:
        case And(parts):
            return all(_matches(part, book, places) for part in parts)
        case Or(parts):
            return any(_matches(part, book, places) for part in parts)
        case Not(part):
            return not _matches(part, book, places)
        case Keyword(field, value):
            return value in keywords(book, field)
        case DateRange():
            return query.holds(first_day(book.published))
        case PriceRange():
            prices = (listing.price for listing in book.listings if listing.price)
            return any(query.holds(price.amount, price.currency) for price in prices)
        case Text():
            fields = (query.field,) if query.field else TEXT_FIELDS
            return all(
                any(phrase_starts(places(field), terms(phrase, field)) for field in fields for phrase in clause)
                for clause in clauses(query)
            )
