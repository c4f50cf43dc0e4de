from datetime import UTC, datetime
from decimal import Decimal

from mediator.book import Book
from mediator.search.index import Search
from mediator.search.query import parse_query
from wrappers.schema.types import Contributor, Listing, Price


def book(number, title, *authors, sites=("press",), prices=(), **facts):
    """Prices are written as `12.50 USD`."""
    listings = [Listing(title=title, source=site) for site in sites]
    for amount, currency in map(str.split, prices):
        listings.append(Listing(title=title, source="shop", price=Price(Decimal(amount), currency)))
    defaults = {"work": number, "first_seen": datetime(2025, 5, 1, tzinfo=UTC), "backlist": True}
    contributors = tuple(map(Contributor, authors))
    return Book(id=number, title=title, contributors=contributors, listings=tuple(listings), **defaults | facts)


def search(index, text="", **options):
    return index.search(Search(parse_query(text), **options))
