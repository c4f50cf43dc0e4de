"""New books as a message in plain text."""

from collections.abc import Iterable

from mediator.book import Book

_MOST_LISTED = 50


def compose(name: str, arrived: Iterable[Book]) -> tuple[str, str]:
    """A title and a body. The formats of a work count once."""
    works: dict[int, str] = {}
    for book in arrived:
        works.setdefault(book.work, describe(book))
    listed = list(works.values())[:_MOST_LISTED]
    if len(works) > len(listed):
        listed.append(f"… and {len(works) - len(listed):,} more.")
    return f"{name}: {len(works):,} new {'book' if len(works) == 1 else 'books'}", "\n\n".join(listed)


def describe(book: Book) -> str:
    people = ", ".join(person.name for person in book.contributors[:3])
    facts = " · ".join(filter(None, (people, book.publisher, book.published, book.isbn)))
    link = next((listing.link for listing in book.listings if listing.link), None)
    return "\n".join(filter(None, (book.title[:300], facts[:300], link)))
