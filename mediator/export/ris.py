"""RIS, for Zotero, EndNote and other reference managers."""

from collections.abc import Iterable, Iterator

from mediator.book import Book
from mediator.export.headings import surname_first
from wrappers.schema.contributors.names import is_organisation
from wrappers.schema.text import clean

# In a BOOK, A2 is the editor of the series. The other roles have no tag, and go in a note.
_TAG_OF_ROLE = {"author": "AU", "editor": "A3", "translator": "A4"}


def write(books: Iterable[Book]) -> Iterator[bytes]:
    for book in books:
        lines = (f"{tag}  - {clean(str(value))}\r\n" for tag, value in _fields(book) if value)
        yield f"TY  - BOOK\r\n{''.join(lines)}ER  - \r\n\r\n".encode()


def _fields(book: Book) -> Iterator[tuple[str, str | int | None]]:
    yield "TI", ": ".join(filter(None, (book.title, book.subtitle)))
    for person in book.contributors:
        if tag := _TAG_OF_ROLE.get(person.role):
            # The closing comma keeps an organisation's name from being turned round.
            yield tag, f"{person.name}," if is_organisation(person.name) else surname_first(person.name)
        else:
            yield "N1", f"{person.role.capitalize()}: {person.name}"
    if book.published:
        yield "PY", book.published[:4]
        yield "DA", "/".join([*book.published.split("-"), "", "", ""][:4])
    yield from (("PB", book.publisher), ("SN", book.isbn), ("ET", book.edition), ("T2", book.series))
    yield from (("SP", book.pages), ("LA", book.language), ("AB", book.description))
    yield "N1", book.format and f"Format: {book.format}"  # Zotero would take M3 for a DOI
    yield from (("KW", subject) for subject in book.subjects)
    yield from (("UR", link) for link in dict.fromkeys(listing.link for listing in book.listings))
