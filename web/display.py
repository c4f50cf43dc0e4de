"""Values as a reader wants to see them."""

import re
import zlib
from collections.abc import Iterable
from datetime import UTC, date, datetime

from babel import Locale
from babel.dates import format_date, format_timedelta
from babel.numbers import format_currency, format_decimal

from mediator.book import Book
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


def from_now(moment: datetime) -> str:
    distance = moment - datetime.now(UTC)
    return (
        "just now"
        if -60 < distance.total_seconds() <= 0
        else format_timedelta(distance, add_direction=True, locale=LOCALE)
    )


def jacket(book: Book) -> int:
    return zlib.crc32(book.title.encode()) % _JACKETS


def quoted(field: str, value: str) -> str:
    """A query for exactly these words."""
    words = re.sub('["“”]', " ", value)
    return f'{field}:"{words}"'
