"""Raw records to listings."""

import re
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import TypeVar

from wrappers.schema.contributors import LONGEST_CREDIT, ROLES, parse_contributors, parse_role
from wrappers.schema.currencies import parse_currency
from wrappers.schema.dates import read_date
from wrappers.schema.formats import parse_format
from wrappers.schema.isbn import isbn_fault, parse_isbn
from wrappers.schema.languages import parse_language
from wrappers.schema.pages import parse_pages
from wrappers.schema.prices import parse_price
from wrappers.schema.records import first_text, flatten, split_formats
from wrappers.schema.text import clean
from wrappers.schema.types import Contributor, Conventions, Listing, Price, RawRecord, Unparsed

_Value = TypeVar("_Value")

_ROLE_OF_FIELD = {
    "author": "author",
    "contributor": "author",
    "contributors": "author",
    "editor": "editor",
    "translator": "translator",
    "illustrator": "illustrator",
}
_WEB_ADDRESS = re.compile(r"[Hh][Tt][Tt][Pp][Ss]?://[^\s/?#]")


def to_listings(raw: RawRecord, source: str, conventions: Conventions) -> list[Listing]:
    """One listing for each format in the record, and none without a title."""
    return [
        _listing(_Fields(record), source, conventions, raw)
        for record in split_formats(raw)
        if first_text(record, "title")
    ]


class _Fields:
    """Hands out each field of a record once. What nobody takes is an extra."""

    def __init__(self, record: RawRecord) -> None:
        self.left = record
        self.unparsed: list[Unparsed] = []

    def take(self, name: str) -> list[str]:
        values = self.left.pop(name, None)
        if values is None:
            return []
        if len(values) == 1 and isinstance(values[0], str):
            return [values[0]]
        if groups := [value for value in values if not isinstance(value, str)]:
            self.left[name] = list(groups)
        return [value for value in values if isinstance(value, str)]

    def take_groups(self, name: str, key: str) -> list[RawRecord]:
        """The groups under `name` that have a value for `key`."""
        taken: list[RawRecord] = []
        for value in self.left.pop(name, ()):
            if not isinstance(value, str) and first_text(value, key):
                taken.append(value)
            else:
                self.left.setdefault(name, []).append(value)
        return taken

    def text(self, name: str) -> str | None:
        values = name in self.left and self.take(name)
        return values[0] if values else None

    def parsed(self, name: str, parse: Callable[[str], _Value | None], fault: str) -> _Value | None:
        if name not in self.left:
            return None
        for text in self.take(name):
            if (value := parse(text)) is not None:
                return value
            self.unparsed.append(Unparsed(name, text, isbn_fault(text) if name == "isbn" else fault))
        return None


def _listing(fields: _Fields, source: str, conventions: Conventions, raw: RawRecord) -> Listing:
    site_language = parse_language(conventions.language) if conventions.language else None
    site_currency = parse_currency(conventions.currency) if conventions.currency else None
    currency = fields.parsed("currency", partial(parse_currency, site_currency=site_currency), "not a currency")
    # The order of the arguments matters: `unparsed` and `extras` are what the others leave.
    return Listing(
        source=source,
        id=fields.text("id"),
        title=fields.text("title") or "",
        subtitle=fields.text("subtitle"),
        contributors=_contributors(fields),
        publisher=fields.text("publisher") or clean(conventions.publisher or "") or None,
        published=_published(fields, conventions.day_first),
        isbn=fields.parsed("isbn", parse_isbn, "not an ISBN"),
        pages=fields.parsed("pages", parse_pages, "not a number of pages"),
        format=fields.parsed("format", parse_format, "not a format"),
        edition=fields.text("edition"),
        series=fields.text("series"),
        subjects=tuple(dict.fromkeys(fields.take("subject"))),
        language=fields.parsed("language", parse_language, "not a known language") or site_language,
        description="\n".join(fields.take("description")) or None,
        cover=fields.parsed("cover", _web_address, "not an http or https address"),
        link=fields.parsed("link", _web_address, "not an http or https address"),
        price=_price(fields, "price", currency or site_currency, site_language),
        list_price=_price(fields, "list_price", currency or site_currency, site_language),
        availability=fields.text("availability"),
        unparsed=_unparsed(fields),
        extras=_extras(fields, source),
        raw=raw,
    )


def _contributors(fields: _Fields) -> tuple[Contributor, ...]:
    people: list[Contributor] = []
    for name, role in _ROLE_OF_FIELD.items():
        if name in fields.left:
            people += [_person(group, role) for group in fields.take_groups(name, "name")]
            for text in fields.take(name):
                if len(text) > LONGEST_CREDIT:
                    fields.unparsed.append(Unparsed(name, text, "too long for a list of names"))
                else:
                    people += parse_contributors(text, role)
    return tuple(dict.fromkeys(people))


def _person(group: RawRecord, role_of_field: str) -> Contributor:
    """A group names one person, so it is never split. With a role of the schema, it is only turned round."""
    name, role = first_text(group, "name"), first_text(group, "role")
    if role in ROLES and "," not in name:
        return Contributor(name, role)
    role = role if role in ROLES else parse_role(role) if role else role_of_field
    people = parse_contributors(name, role)
    return people[0] if len(people) == 1 else Contributor(name, role)


def _published(fields: _Fields, day_first: bool | None) -> str | None:
    for text in fields.take("published"):
        date, fault = read_date(text, day_first)
        if fault:
            fields.unparsed.append(Unparsed("published", text, fault))
        if date:
            return date
    return None


def _price(fields: _Fields, name: str, currency: str | None, language: str | None) -> Price | None:
    if name not in fields.left:
        return None
    for group in fields.take_groups(name, "amount")[:1]:
        currency = parse_currency(first_text(group, "currency"), currency) or currency
        fields.left.setdefault(name, []).insert(0, first_text(group, "amount"))
    return fields.parsed(name, lambda text: parse_price(text, currency, language), "not a price")


def _web_address(text: str) -> str | None:
    return text if _WEB_ADDRESS.match(text) else None


def _unparsed(fields: _Fields) -> tuple[Unparsed, ...]:
    """What failed here, and what an imported export says had failed before."""
    earlier = [
        Unparsed(first_text(group, "field"), first_text(group, "value"), first_text(group, "reason"))
        for group in fields.take_groups("unparsed", "reason")
    ]
    return (*earlier, *fields.unparsed)


def _extras(fields: _Fields, source: str) -> tuple[tuple[str, str], ...]:
    """Sorted by name, so that the order of a record's fields makes no difference."""
    extras = [extra for name, values in fields.left.items() for value in values for extra in flatten(name, value)]
    return tuple(sorted((extra for extra in extras if extra != ("source", source)), key=itemgetter(0)))
