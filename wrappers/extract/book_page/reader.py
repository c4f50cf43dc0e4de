"""One book's page to its record. Embedded metadata comes first, and what the page shows fills its gaps."""

import re
from collections.abc import Sequence

from wrappers.extract.book_page import blurb
from wrappers.extract.book_page.choosing import chosen
from wrappers.extract.book_page.credits import CREDITS, by_role
from wrappers.extract.book_page.evidence import is_book, is_list
from wrappers.extract.book_page.facts import labelled_facts
from wrappers.extract.book_page.hints import hinted_facts
from wrappers.extract.book_page.lines import Line, bare, read_lines
from wrappers.extract.book_page.names import name_likeness
from wrappers.extract.book_page.neighbours import about_others, in_cards
from wrappers.extract.book_page.title import Title, find_title
from wrappers.extract.described.items import embedded_items
from wrappers.extract.described.meta_tags import MetaTags
from wrappers.extract.described.metadata import related_link
from wrappers.extract.described.schema_org import Graph
from wrappers.extract.described.values import address, isbns_in, record_of
from wrappers.extract.page import Page
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

_OF_ONE_FORMAT = ("isbn", "format", "price", "list_price", "availability")
_NOT_OF_THE_TITLE = re.compile(r"\s*(?:[|｜–—]|- |by )")


def read_book_page(page: Page, described: Sequence[RawRecord]) -> list[RawRecord]:
    """`described` are the books of the page's metadata. They are returned as they are if the page is no one book's."""
    tags = MetaTags(page)
    is_one = len({first_text(book, "title") for book in described}) == 1
    stated = described[0] if is_one else {}
    every_line = read_lines(page.tree)
    cards = in_cards(page.tree, every_line)
    lines = [line for line in every_line if line not in cards]
    facts = labelled_facts(lines)
    title = find_title(page, lines, facts, [first_text(stated, "title"), tags.title])
    if title is None or (stated and not _is_same(title.text, first_text(stated, "title"))):
        return [_plain(by_role(book, ())) for book in described] if is_one else list(described)
    others = about_others(title, every_line, facts)
    lines = [line for line in lines if line not in others]
    facts = [fact for fact in facts if fact.line not in others] + list(hinted_facts(title.line, lines))
    link = related_link(page, "canonical") or tags.url or page.url
    own_isbns = isbns_in([link, page.url, page.tree.findtext(".//title") or ""])
    shown = chosen(facts, title.line, lines, own_isbns)
    shown = record_of(title=title.text, isbn=own_isbns[:1], format=title.format, link=link) | shown
    shown |= _credit_in_title(shown)
    if not stated:
        is_about_one = (own_isbns or not is_list(facts)) and not tags.is_part and ("isbn" in shown or not described)
        if not (is_about_one and is_book(shown, title.line, lines)):
            return list(described)
    book = _joined(stated, shown, _loosely_stated(page, tags, title))
    book |= _blurb(book, page, title, lines)
    return [_plain(by_role(one, lines)) for one in (book, *(described[1:] if is_one else ()))]


def _credit_in_title(shown: RawRecord) -> RawRecord:
    """`Salt by Ada Quill`, unless someone else is the author: `Death by Black Hole`."""
    title, _, name = first_text(shown, "title").rpartition(" by ")
    is_credit = title and name_likeness(name) == 1 and bare(first_text(shown, "author")) in bare(name)
    return record_of(title=title.rstrip(","), author=name) if is_credit else {}


def _is_same(shown: str, stated: str) -> bool:
    short, long = sorted((bare(shown), bare(stated)), key=len)
    return short[:24] in long


def _loosely_stated(page: Page, tags: MetaTags, title: Title) -> RawRecord:
    """Metadata that does not call its subject a book, and counts now that the page is known to be one's."""
    products = Graph(embedded_items(page.tree), page).standing_alone(any_product=True)
    product = next((one for one in products if bare(first_text(one, "title")) == bare(title.text)), {})
    record = tags.record() | product
    if bare(first_text(record, "description")) in bare(page.tree.findtext(".//title") or ""):
        record.pop("description", None)
    if blurb.NO_COVER.search(first_text(record, "cover").rpartition("/")[2]):
        del record["cover"]
    return {name: record[name] for name in ("description", "cover", "price", "availability") if name in record}


def _joined(stated: RawRecord, shown: RawRecord, loose: RawRecord) -> RawRecord:
    book = shown | loose
    if stated.keys() & set(CREDITS):
        named = bare(repr([stated.get(field) for field in CREDITS]))
        unnamed = (field for field in CREDITS[1:] if bare(first_text(book, field))[:8] not in named)
        book = {name: values for name, values in book.items() if name not in CREDITS} | {f: book[f] for f in unnamed}
    isbns = {parse_isbn(first_text(record, "isbn")) for record in (stated, shown)} - {None}
    if "formats" in stated or len(isbns) > 1:
        book = {name: values for name, values in book.items() if name not in _OF_ONE_FORMAT}
    book |= stated
    heading, name = first_text(shown, "title"), first_text(book, "title")
    if name.startswith(heading) and _NOT_OF_THE_TITLE.match(name, len(heading)):
        book["title"] = [heading]
    return book


def _blurb(book: RawRecord, page: Page, title: Title, lines: Sequence[Line]) -> RawRecord:
    """A description in metadata is often cut short."""
    text = blurb.description(title.line, lines)
    if not text and "description" not in book:
        text = blurb.first_paragraphs(title.line, lines)
    picture = "" if "cover" in book else blurb.cover(title.line, title.text, parse_isbn(first_text(book, "isbn")))
    is_fuller = len(text) > len(first_text(book, "description")) + 20 or "description" not in book
    return record_of(description=text if is_fuller else "", cover=address(page, picture))


def _plain(book: RawRecord) -> RawRecord:
    """As flat as it can be, so that it takes the place of a list's fields of the same names."""
    formats = [group for group in book.get("formats", ()) if isinstance(group, dict)]
    if len(formats) == 1:
        book = {name: values for name, values in book.items() if name != "formats"} | formats[0]
    elif formats and all("isbn" in group for group in formats):
        book = book | {"isbn": formats[0]["isbn"]}
    prices = [
        price if isinstance(price, str) else f"{first_text(price, 'amount')} {first_text(price, 'currency')}".strip()
        for price in book.get("price", ())
    ]
    return book | record_of(price=prices)
