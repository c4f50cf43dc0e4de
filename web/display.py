"""Values as a reader wants to see them."""

import re
import zlib
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from babel.dates import format_date, format_timedelta
from babel.numbers import format_currency, format_decimal

from mediator.book import Book
from mediator.selection.order import best_offer
from web.language import gettext as _
from web.language import locale
from wrappers.schema.titles import parse_edition, parse_title
from wrappers.schema.types import Contributor, Price

_FORMATS = ("hardback", "paperback", "ebook", "audiobook")
_JACKETS = 8  # as many as the style sheet has colours for


def published(text: str) -> str:
    """No more precise than the site was."""
    parts = [int(part) for part in text.split("-")]
    # Translators: these are Babel's date patterns, for a year, a month and a day.
    patterns = _("y"), _("MMMM y"), _("d MMMM y")
    return format_date(date(*[*parts, 1, 1][:3]), patterns[len(parts) - 1], locale())


def day(moment: datetime) -> str:
    return published(moment.astimezone().date().isoformat())


def is_forthcoming(book: Book, today: date) -> bool:
    return (book.published or "") > today.isoformat()


def price(value: Price) -> str:
    if value.currency is None:
        return format_decimal(value.amount, "#,##0.00", locale())
    return format_currency(value.amount, value.currency, locale=locale())


def number(value: int) -> str:
    return format_decimal(value, locale=locale())


def language_name(code: str) -> str:
    return str(locale().languages.get(code, code))


def format_name(name: str) -> str:
    names = {"hardback": _("Hardback"), "paperback": _("Paperback"), "ebook": _("E-book"), "audiobook": _("Audiobook")}
    return names.get(name, name)


def credit_lines(people: Iterable[Contributor]) -> list[tuple[str, list[str]]]:
    """Names by role, authors first, each group with the phrase that its %(names)s go into."""
    phrases = {
        "author": "%(names)s",
        "editor": _("edited by %(names)s"),
        "translator": _("translated by %(names)s"),
        "illustrator": _("illustrated by %(names)s"),
        "narrator": _("read by %(names)s"),
        "contributor": _("with %(names)s"),
    }
    names = {role: [person.name for person in people if person.role == role] for role in phrases}
    return [(phrases[role], group) for role, group in names.items() if group]


def field_name(field: str) -> str:
    """A field that is not in the schema keeps the name that its config gave it."""
    return {
        "title": _("Title"),
        "subtitle": _("Subtitle"),
        "contributors": _("Contributors"),
        "author": _("Author"),
        "translator": _("Translator"),
        "editor": _("Editor"),
        "publisher": _("Publisher"),
        "published": _("Published"),
        "isbn": _("ISBN"),
        "price": _("Price"),
        "list_price": _("List price"),
        "availability": _("Availability"),
        "pages": _("Pages"),
        "format": _("Format"),
        "edition": _("Edition"),
        "series": _("Series"),
        "subject": _("Subject"),
        "subjects": _("Subjects"),
        "language": _("Language"),
        "description": _("Description"),
        "cover": _("Cover"),
        "link": _("Link"),
    }.get(field, field)


def field_value(field: str, value: Any) -> str:
    if field == "contributors":
        return _("; ").join(phrase % {"names": _(", ").join(names)} for phrase, names in credit_lines(value))
    shown = {"published": published, "format": format_name, "language": language_name, "subjects": _(", ").join}
    return shown[field](value) if field in shown else str(value)


def later_edition(book: Book) -> str | None:
    """For an edition after the first that the title does not name."""
    edition = parse_edition(book.edition) if book.edition else None
    if edition in (None, 1) or parse_title(book.title).edition:
        return None
    return _("Edition %(number)s") % {"number": edition} if isinstance(edition, int) else _("Revised edition")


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
        shown.append(Format(book, format_name(book.format or _("Book")), detail, _lowest_price(book)))
    return shown


def _lowest_price(book: Book) -> str:
    best = best_offer(book)
    if not (lowest := best.price or best.list_price):
        return ""
    prices = (listing.price or listing.list_price for listing in book.listings)
    varies = any(other and other.currency == lowest.currency and other != lowest for other in prices)
    return _("from %(price)s") % {"price": price(lowest)} if varies else price(lowest)


def from_now(moment: datetime) -> str:
    distance = moment - datetime.now(UTC)
    return (
        _("just now")
        if -60 < distance.total_seconds() <= 0
        else format_timedelta(distance, add_direction=True, locale=locale())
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
