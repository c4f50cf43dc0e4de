"""The shared schema's XML."""

from collections.abc import Iterable, Iterator

from mediator.book import Book
from wrappers.schema.xml import book_element, write_books


def write(books: Iterable[Book]) -> Iterator[bytes]:
    return write_books(
        book_element(
            book,
            book.listings,
            firstSeen=book.first_seen.isoformat(timespec="seconds"),
            **({"id": str(book.id), "work": str(book.work)} if book.id else {}),
        )
        for book in books
    )
