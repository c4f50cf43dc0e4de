"""Values as a reader wants to see them."""

import re
import zlib
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from babel import Locale
from babel.dates import format_date, format_timedelta
from babel.numbers import format_currency, format_decimal

from mediator.book import Book
from wrappers.schema.titles import parse_edition, parse_title
from wrappers.schema.types import Contributor, Price

LOCALE = Locale("en")
_FORMATS = {"hardback": "Hardback", "paperback": "Paperback", "ebook": "E-book", "audiobook": "Audiobook"}
_CREDITS = {
    "author": "",
    "editor": "edited by",
    "translator": "translated by",
    "illustrator": "illustrated by",
    "narrator": "read by",
    "contributor": "with",
}
_JACKETS = 8  # as many as the style sheet has colours for


def published(text: str) -> str:
    """No more precise than the site was."""
    parts = [int(part) for part in text.split("-")]
    return format_date(date(*[*parts, 1, 1][:3]), ("y", "MMMM y", "d MMMM y")[len(parts) - 1], LOCALE)


def day(moment: datetime) -> str:
    return published(moment.astimezone().date().isoformat())


def is_forthcoming(book: Book, today: date) -> bool:
    return (book.published or "") > today.isoformat()


def price(value: Price) -> str:
    if value.currency is None:
        return format_decimal(value.amount, "#,##0.00", LOCALE)
    return format_currency(value.amount, value.currency, locale=LOCALE)


def number(value: int) -> str:
    return format_decimal(value, locale=LOCALE)


def language_name(code: str) -> str:
    return str(LOCALE.languages.get(code, code))


def format_name(name: str) -> str:
    return _FORMATS.get(name, name)


def credit_lines(people: Iterable[Contributor]) -> list[tuple[str, list[str]]]:
    """Names by role, authors first, each group with the words that introduce it."""
    names = {role: [person.name for person in people if person.role == role] for role in _CREDITS}
    return [(_CREDITS[role], group) for role, group in names.items() if group]


def field_value(field: str, value: Any) -> str:
    if field == "contributors":
        return "; ".join(f"{words} {', '.join(names)}".strip() for words, names in credit_lines(value))
    shown = {"published": published, "format": format_name, "language": language_name, "subjects": ", ".join}
    return shown[field](value) if field in shown else str(value)


def later_edition(book: Book) -> str | None:
    """For an edition after the first that the title does not name."""
    edition = parse_edition(book.edition) if book.edition else None
    if edition in (None, 1) or parse_title(book.title).edition:
        return None
    return f"Edition {edition}" if isinstance(edition, int) else "Revised edition"


class Format(NamedTuple):
    book: Book
    name: str
    detail: str  # what tells it from others of the same name
    price: str


def formats(work: list[Book]) -> list[Format]:
    """A work's books, to stand side by side."""
    order = {name: position for position, name in enumerate(_FORMATS)}
    shown = []
    for book in sorted(work, key=lambda book: (order.get(book.format or "", len(order)), book.published or "")):
        twins = [other for other in work if other.format == book.format and other is not book]
        publisher = book.publisher if any(other.publisher != book.publisher for other in twins) else None
        detail = ", ".join(filter(None, (publisher, (book.published or "")[:4]))) if twins else ""
        shown.append(Format(book, format_name(book.format or "Book"), detail, _lowest_price(book)))
    return shown


def _lowest_price(book: Book) -> str:
    """In the currency of its first listing, since amounts in others cannot be compared with it."""
    prices = [offer for listing in book.listings if (offer := listing.price or listing.list_price)]
    alike = {offer for offer in prices if offer.currency == prices[0].currency}
    if not alike:
        return ""
    return ("from " if len(alike) > 1 else "") + price(min(alike, key=lambda offer: offer.amount))


def from_now(moment: datetime) -> str:
    distance = moment - datetime.now(UTC)
    return (
        "just now"
        if -60 < distance.total_seconds() <= 0
        else format_timedelta(distance, add_direction=True, locale=LOCALE)
    )


def address(book: Book) -> str:
    """A live result that is not in the catalogue has only its site's page."""
    return f"/books/{book.id}" if book.id else next((listing.link for listing in book.listings if listing.link), "")


def jacket(book: Book) -> int:
    return zlib.crc32(book.title.encode()) % _JACKETS


def quoted(field: str, value: str) -> str:
    """A query for exactly these words."""
    words = re.sub('["“”]', " ", value)
    return f'{field}:"{words}"'
