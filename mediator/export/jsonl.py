"""JSON Lines. The API gives books in the same shape."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from mediator.book import Book
from wrappers.schema.json_form import facts_to_json, listing_to_json


def book_to_json(book: Book) -> dict[str, Any]:
    """A live result that is not in the catalogue has no ids."""
    return {
        "id": str(book.id) if book.id else None,
        "work": str(book.work) if book.work else None,
        **facts_to_json(book),
        "first_seen": book.first_seen.isoformat(timespec="seconds"),
        "listings": [listing_to_json(listing) for listing in book.listings],
    }


def write(books: Iterable[Book]) -> Iterator[bytes]:
    for book in books:
        yield json.dumps(book_to_json(book), ensure_ascii=False).encode() + b"\n"
