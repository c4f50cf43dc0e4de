"""A book as reference managers and search engines read it: schema.org and COinS."""

from typing import Any
from urllib.parse import quote, urlencode

from mediator.book import Book
from mediator.export.headings import surname_first
from wrappers.schema.contributors.names import is_organisation
from wrappers.schema.types import Listing

_BOOK_FORMATS = {"hardback": "Hardcover", "paperback": "Paperback", "ebook": "EBook", "audiobook": "AudiobookFormat"}
_ROLES = ("author", "editor", "translator", "illustrator")


def schema_org(book: Book, url: str) -> dict[str, Any]:
    people: dict[str, list[dict[str, str]]] = {}
    for person in book.contributors:
        named = {"@type": "Organization" if is_organisation(person.name) else "Person", "name": person.name}
        people.setdefault(person.role if person.role in _ROLES else "contributor", []).append(named)
    book_format = _BOOK_FORMATS.get(book.format or "")
    return _filled(
        {
            "@context": "https://schema.org",
            "@type": "Book",
            "url": url,
            "name": book.title,
            "alternativeHeadline": book.subtitle,
            **people,
            "publisher": book.publisher and {"@type": "Organization", "name": book.publisher},
            "datePublished": book.published,
            "isbn": book.isbn,
            "numberOfPages": book.pages,
            "bookFormat": book_format and f"https://schema.org/{book_format}",
            "bookEdition": book.edition,
            "isPartOf": book.series and {"@type": "BookSeries", "name": book.series},
            "genre": list(book.subjects),
            "inLanguage": book.language,
            "description": book.description,
            "image": book.cover,
            "offers": [_offer(listing) for listing in book.listings if listing.price],
        }
    )


def coins(book: Book) -> str:
    """An OpenURL context object. It has no roles, so editors stand in only where there is no author."""
    by_role = ([person.name for person in book.contributors if person.role == role] for role in ("author", "editor"))
    names = next(filter(None, by_role), [])
    pairs = [
        ("ctx_ver", "Z39.88-2004"),
        ("rft_val_fmt", "info:ofi/fmt:kev:mtx:book"),
        ("rft_id", book.isbn and f"urn:isbn:{book.isbn}"),
        ("rft.genre", "book"),
        ("rft.btitle", ": ".join(filter(None, (book.title, book.subtitle)))),
        *(("rft.aucorp", name) if is_organisation(name) else ("rft.au", surname_first(name)) for name in names),
        ("rft.pub", book.publisher),
        ("rft.date", book.published),
        ("rft.isbn", book.isbn),
        ("rft.edition", book.edition),
        ("rft.series", book.series),
        ("rft.tpages", book.pages),
        ("rft.language", book.language),
    ]
    return urlencode([(key, value) for key, value in pairs if value], quote_via=quote)


def _offer(listing: Listing) -> dict[str, Any]:
    assert listing.price
    price = {"price": f"{listing.price.amount:f}", "priceCurrency": listing.price.currency}
    return _filled({"@type": "Offer", **price, "url": listing.link})


def _filled(item: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in item.items() if value}
