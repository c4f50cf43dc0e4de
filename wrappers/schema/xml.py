"""Listings and books as the XML that books.xsd describes, and back."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from wrappers.schema.text import clean, clean_paragraphs
from wrappers.schema.types import Bibliographic, Listing, Price, RawRecord

BOOKS_XSD = Path(__file__).with_name("books.xsd")

_FIELD_OF_TAG = {"listPrice": "list_price"}


def listing_element(listing: Listing) -> Element:
    element = etree.Element("listing", _attributes(source=listing.source, id=listing.id))
    _add_facts(element, listing)
    _add(element, "link", listing.link)
    _add_price(element, "price", listing.price)
    _add_price(element, "listPrice", listing.list_price)
    _add(element, "availability", listing.availability)
    for name, value in listing.extras:
        _add(element, "extra", value, name=name)
    for item in listing.unparsed:
        _add(element, "unparsed", item.value, field=item.field, reason=item.reason)
    return element


def book_element(facts: Bibliographic, listings: Iterable[Listing], **attributes: str) -> Element:
    """The attributes are `id`, `work` and `firstSeen`."""
    element = etree.Element("book", _attributes(**attributes))
    _add_facts(element, facts)
    element.extend([listing_element(listing) for listing in listings])
    return element


def write_books(elements: Iterable[Element]) -> Iterator[bytes]:
    """An indented UTF-8 document, one piece for each element."""
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<books>\n'
    for element in elements:
        etree.indent(element, level=1)
        yield b"  " + etree.tostring(element, encoding="utf-8", with_tail=False) + b"\n"
    yield b"</books>\n"


def raw_record(listing: Element) -> RawRecord:
    """The record from which `to_listings` makes the same listing again. Its `source` field names the source."""
    record: RawRecord = {name: [value] for name in ("source", "id") if (value := listing.get(name))}
    for child in listing.iterchildren("*"):
        name, value_or_group = _raw_field(child)
        record.setdefault(name, []).append(value_or_group)
    return record


def _raw_field(element: Element) -> tuple[str, str | RawRecord]:
    tag, text = str(element.tag), "".join(element.itertext())
    name = _FIELD_OF_TAG.get(tag, tag)
    match tag:
        case "contributor":
            return name, {"name": [text], "role": [element.get("role", "author")]}
        case "price" | "listPrice":
            return name, {"amount": [text], "currency": [element.get("currency", "")]}
        case "unparsed":
            return name, {"field": [element.get("field", "")], "value": [text], "reason": [element.get("reason", "")]}
        case "extra":
            return element.get("name", tag), text
    return name, text


def _add_facts(parent: Element, facts: Bibliographic) -> None:
    _add(parent, "title", facts.title)
    _add(parent, "subtitle", facts.subtitle)
    for person in facts.contributors:
        _add(parent, "contributor", person.name, role=person.role)
    _add(parent, "publisher", facts.publisher)
    _add(parent, "published", facts.published)
    _add(parent, "isbn", facts.isbn)
    _add(parent, "pages", str(facts.pages) if facts.pages else None)
    _add(parent, "format", facts.format)
    _add(parent, "edition", facts.edition)
    _add(parent, "series", facts.series)
    for subject in facts.subjects:
        _add(parent, "subject", subject)
    _add(parent, "language", facts.language)
    _add(parent, "description", facts.description)
    _add(parent, "cover", facts.cover)


def _add_price(parent: Element, tag: str, price: Price | None) -> None:
    if price is not None:
        _add(parent, tag, f"{price.amount:f}", currency=price.currency)


def _add(parent: Element, tag: str, text: str | None, **attributes: str | None) -> None:
    if text is not None:
        etree.SubElement(parent, tag, _attributes(**attributes)).text = clean_paragraphs(text)


def _attributes(**values: str | None) -> dict[str, str]:
    return {name: clean(value) for name, value in values.items() if value is not None}
