"""What all the readers do with values: drop the blank, strip markup, and tell an ISBN from other identifiers."""

import re
from collections.abc import Iterable, Sequence
from html import unescape
from typing import Any

from lxml import etree

from wrappers.extract.documents import json_text, parse_html
from wrappers.extract.effort import check_effort
from wrappers.extract.page import Page
from wrappers.extract.text import visible_text
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.types import RawRecord

_MARKUP = re.compile(r"</[A-Za-z][\w:]*>|<(?:br|p|img|li|div)\b[^<>]*>", re.IGNORECASE)
_ISBN_13 = re.compile(r"(?<![\dA-Za-z])(?:isbn)?97[89](?:-?\d){10}(?![\dA-Za-z])", re.IGNORECASE)
_NAMED_ISBN = re.compile(r"isbn(?:-?1[03])?[\s:：=/]{0,3}(\d[\d-]{8,15}[\dX])", re.IGNORECASE)


def record_of(**fields: str | RawRecord | Sequence[str | RawRecord] | None) -> RawRecord:
    """A record of the fields that have a value."""
    check_effort()  # every reader comes by here, for each book, person and price
    record: RawRecord = {}
    for name, given in fields.items():
        values = [given] if isinstance(given, str | dict) else given or ()
        if kept := [value for value in values if value]:
            record[name] = kept
    return record


def first(values: Iterable[str | None]) -> str:
    return next(filter(None, values), "")


def person(name: str, role: str) -> RawRecord:
    return record_of(name=name, role=role) if name else {}


def price(amount: str, currency: str) -> RawRecord:
    return record_of(amount=amount, currency=currency) if amount else {}


def address(page: Page, link: str) -> str:
    return page.resolve(link) if link else ""


def plain_text(text: str) -> str:
    """Text that may or may not be HTML, one paragraph a line. A lone `<T>`, as in `List<T>`, is no markup."""
    if _MARKUP.search(text):
        return visible_text(parse_html(f"<body>{text}"))
    return with_characters(text).strip()


def with_characters(text: str) -> str:
    """Entities that were escaped once too often, as their characters."""
    return re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), text)


def inner_markup(element: etree._Element) -> str:
    """An element's text, whether its HTML is escaped or is written as child elements."""
    if not len(element):
        return element.text or ""
    markup = etree.tostring(element, encoding="unicode", with_tail=False)
    return f"<div>{markup[markup.index('>') + 1 : markup.rindex('<')]}</div>"


def isbns_in(texts: Iterable[str]) -> list[str]:
    """One in eleven ten-digit keys passes for an ISBN-10, so those count only where they are called one."""
    spellings = [found for text in texts for found in _NAMED_ISBN.findall(text) + _ISBN_13.findall(text)]
    return list(dict.fromkeys(filter(None, map(parse_isbn, spellings))))


def as_list(value: Any) -> list[Any]:
    """JSON vocabularies allow one value wherever they allow several."""
    return [item for item in (value if isinstance(value, list) else [value]) if item is not None]


def objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def scalar(value: Any) -> str:
    return json_text(value).strip() if type(value) in (str, int, float) else ""


def availability(term: str) -> str:
    """`In stock`, out of `https://schema.org/InStock` or Open Graph's `instock`."""
    word = term.rpartition("/")[2].removeprefix("schema:")
    words = {"instock": "in stock", "oos": "out of stock"}.get(word, word)
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words).capitalize()
