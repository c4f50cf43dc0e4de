"""Brief MARC 21 records in UTF-8, for a library system's orders."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mediator.book import Book
from mediator.export.headings import surname_first
from mediator.export.marc_languages import MARC_LANGUAGES
from wrappers.schema.contributors.names import EAST_ASIAN, is_organisation
from wrappers.schema.text import clean
from wrappers.schema.types import Contributor

# ISO 2709 has five digits for a record's length and four for a field's. No field of ours has over three long values.
_RECORD_BYTES = 99_999
_CONTROL_BYTES = 200  # the leader, 001, 003, 008 and the terminators
_VALUE_BYTES = 3_000
_SUMMARY_CHARACTERS = 700  # of up to four bytes

_ARTICLE = re.compile(r"\W{0,3}(?:the|an?) \W{0,2}(?=\w)", re.IGNORECASE)
_SUMMARY_PART = re.compile(rf".{{1,{_SUMMARY_CHARACTERS}}}(?: |$)|.{{{_SUMMARY_CHARACTERS}}}")
_RELATORS = {"author": "aut", "editor": "edt", "translator": "trl", "illustrator": "ill", "narrator": "nrt"}
_TEXT, _ONLINE = ("text", "txt"), (("computer", "c"), ("online resource", "cr"))
_PRINTED = (_TEXT, ("unmediated", "n"), ("volume", "nc"))
_RDA_TYPES = {
    "hardback": _PRINTED,
    "paperback": _PRINTED,
    "ebook": (_TEXT, *_ONLINE),
    "audiobook": (("spoken word", "spw"),),
}
_RDA_FIELDS = (("336", "rdacontent"), ("337", "rdamedia"), ("338", "rdacarrier"))


class _Field(NamedTuple):
    tag: str
    indicators: str
    subfields: dict[str, str | None]


def write(books: Iterable[Book]) -> Iterator[bytes]:
    from pymarc import Field, Indicators, Record, Subfield

    for book in books:
        fields, shortened = _fitted(_fields(book))
        # New; a monograph; Unicode; preliminary; without ISBD punctuation.
        record = Record(leader=f"00000n{'i' if book.format == 'audiobook' else 'a'}m a22000005c 4500")
        if book.id:
            record.fields += [Field("001", data=str(book.id)), Field("003", data="Frontlist")]
        record.fields.append(Field("008", data=_fixed_data(book, shortened)))
        for tag, indicators, subfields in sorted(fields, key=lambda field: field.tag):
            values = [Subfield(code, value) for code, value in subfields.items() if value]
            record.fields.append(Field(tag, Indicators(*indicators), values))
        yield record.as_marc()


def _fixed_data(book: Book, shortened: bool) -> str:
    """Field 008. A bar means that no attempt was made to code the position."""
    dates = f"s{book.published[:4]}    " if book.published else "nuuuuuuuu"
    form = {"ebook": "o", "audiobook": "|"}.get(book.format or "", " ")
    language = MARC_LANGUAGES.get(book.language or "", "|||")
    return f"{book.first_seen:%y%m%d}{dates}xx |||||{form}|||||||| ||{language}{'s' if shortened else ' '}d"


def _fields(book: Book) -> Iterator[_Field]:
    """What matters most comes first, since a record that is full takes no more."""
    main = next((person for person in book.contributors if person.role == "author"), None)
    article = _ARTICLE.match(book.title) if book.language in (None, "en") else None
    yield _Field("245", f"{int(bool(main))}{article.end() if article else 0}", {"a": book.title, "b": book.subtitle})
    if main:
        yield _name("1", main)
    yield _Field("020", "  ", {"a": book.isbn, "q": book.format if book.isbn else None, "c": _price(book)})
    yield _Field("250", "  ", {"a": book.edition})
    yield _Field("264", " 1", {"b": book.publisher, "c": book.published and book.published[:4]})
    yield _Field("300", "  ", {"a": f"{book.pages} pages" if book.pages else None})
    for (tag, source), (term, code) in zip(_RDA_FIELDS, _RDA_TYPES.get(book.format or "", ()), strict=False):
        yield _Field(tag, "  ", {"a": term, "b": code, "2": source})
    yield _Field("490", "0 ", {"a": book.series})
    for link, source in {listing.link: listing.source for listing in book.listings if listing.link}.items():
        yield _Field("856", "42", {"3": source, "u": link})
    yield from (_name("7", person) for person in book.contributors if person is not main)
    yield from (_Field("653", "  ", {"a": subject}) for subject in book.subjects)
    yield from (_Field("520", "  ", {"a": part}) for part in _summaries(clean(book.description or "")))


def _name(block: str, person: Contributor) -> _Field:
    name = surname_first(person.name)
    subfields: dict[str, str | None] = {"a": name, "e": person.role, "4": _RELATORS.get(person.role, "ctb")}
    if is_organisation(name):
        return _Field(f"{block}10", "2 ", subfields)
    return _Field(f"{block}00", "1 " if "," in name or EAST_ASIAN.search(name) else "0 ", subfields)


def _price(book: Book) -> str | None:
    prices = [*(listing.list_price for listing in book.listings), *(listing.price for listing in book.listings)]
    return next((f"{price.currency or ''}{price.amount:f}" for price in prices if price), None)


def _summaries(text: str) -> list[str]:
    return [text] if len(text.encode()) <= _VALUE_BYTES else _SUMMARY_PART.findall(text)


def _fitted(fields: Iterable[_Field]) -> tuple[list[_Field], bool]:
    """The fields that say something and find room, and whether anything was left out."""
    kept: list[_Field] = []
    room, shortened = _RECORD_BYTES - _CONTROL_BYTES, False
    for field in fields:
        values = {code: clean(value).encode() for code, value in field.subfields.items() if value}
        if not values:
            continue
        shortened |= any(len(value) > _VALUE_BYTES for value in values.values())
        room -= 15 + sum(2 + min(len(value), _VALUE_BYTES) for value in values.values())  # with its directory entry
        if room < 0:
            return kept, True
        cut = {code: value[:_VALUE_BYTES].decode(errors="ignore") for code, value in values.items()}
        kept.append(_Field(field.tag, field.indicators, {**cut}))
    return kept, shortened
