"""An HTML page's embedded metadata: the one book that the page is about, or else the books that it lists."""

import re

from wrappers.extract.described.items import embedded_items
from wrappers.extract.described.meta_tags import MetaTags
from wrappers.extract.described.schema_org import Graph
from wrappers.extract.described.values import address, first, isbns_in, record_of
from wrappers.extract.page import Page
from wrappers.extract.text import visible_text
from wrappers.links import link_key
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.records import first_text
from wrappers.schema.text import clean, fold
from wrappers.schema.types import RawRecord

_CREDITS = {"contributors", "author", "editor", "translator", "illustrator"}
_OF_ONE_FORMAT = ("isbn", "format", "price", "availability")
_END_OF_TITLE = re.compile(r"$|\s*[|｜:(（–—]| - | by ")


def read_metadata(page: Page) -> list[RawRecord]:
    tags = MetaTags(page)
    graph = Graph(embedded_items(page.tree), page)
    alone = graph.standing_alone(any_product=tags.is_about_a_book)
    heading = first(map(visible_text, page.tree.iter("h1")))
    link = related_link(page, "canonical") or tags.url or page.url
    stated = tags.record()
    own = _own(alone, {link_key(link), link_key(page.url)}, [tags.title, heading], _isbn(stated))
    if not own and len(alone) == 1 and _may_be_the_subject(alone[0], tags):
        own = alone
    if own or tags.is_about_a_book:
        books = _joined([*own, stated], record_of(title=heading, link=link))
        if "formats" not in books[0]:
            books[0] = record_of(isbn=isbns_in([link])) | books[0]
    else:
        books = graph.listed() + ([] if tags.is_article else alone)
    return [_with_own_format(book) for book in books if "title" in book]


def related_link(page: Page, rel: str) -> str:
    links = (link for link in page.tree.iter("link", "a") if rel in link.get("rel", "").lower().split())
    return address(page, first(link.get("href") for link in links))


def _isbn(record: RawRecord) -> str | None:
    return parse_isbn(first_text(record, "isbn"))


def _own(books: list[RawRecord], addresses: set[str], headings: list[str], isbn: str | None) -> list[RawRecord]:
    """The books that have the page's ISBN, heading or address. An address that several titles share says nothing."""
    headings = [fold(clean(heading)) for heading in headings]
    named = [book for book in books if (isbn and _isbn(book) == isbn) or _heads(first_text(book, "title"), headings)]
    # In a series, the first volume's title may also begin the heading of the second.
    longest = max((len(first_text(book, "title")) for book in named), default=0)
    named = [book for book in named if len(first_text(book, "title")) == longest or (isbn and _isbn(book) == isbn)]
    here = [book for book in books if "link" in book and link_key(first_text(book, "link")) in addresses]
    if len({first_text(book, "title") for book in here}) > 1:
        return named
    return here + [book for book in named if book not in here and not (here and "link" in book)]


def _heads(title: str, headings: list[str]) -> bool:
    title = fold(title)
    return bool(title) and any(text.startswith(title) and _END_OF_TITLE.match(text, len(title)) for text in headings)


def _may_be_the_subject(book: RawRecord, tags: MetaTags) -> bool:
    """Whether a lone book that has neither the page's heading nor its address is more than an advertisement."""
    if "title" not in book:
        return True
    if tags.is_about_a_book:
        return "link" not in book and not ("isbn" in book and "isbn" in tags.record())
    return not tags.is_article and "link" not in book


def _joined(accounts: list[RawRecord], defaults: RawRecord) -> list[RawRecord]:
    """Accounts of one book, the earlier winning. One with another ISBN is another format; the last only fills gaps."""
    book: RawRecord = {}
    others = []
    for account in accounts:
        if "isbn" in book and "isbn" in account and _isbn(account) != _isbn(book):
            if account is not accounts[-1]:
                others.append(defaults | account)
            account = {name: values for name, values in account.items() if name not in _OF_ONE_FORMAT}
        if book.keys() & _CREDITS:
            account = {name: values for name, values in account.items() if name not in _CREDITS}
        book = account | book
    return [defaults | book, *others]


def _with_own_format(book: RawRecord) -> RawRecord:
    """Formats inherit the outer fields, so an outer ISBN and price go to the one format that they belong to."""
    formats = [group for group in book.get("formats", ()) if isinstance(group, dict)]
    if not formats:
        return book
    shared = {name: values for name, values in book.items() if name not in _OF_ONE_FORMAT}
    own = {name: values for name, values in book.items() if name in _OF_ONE_FORMAT}
    for index, group in enumerate(formats):
        if _is_same_format(own, group, is_only=len(formats) == 1):
            formats.insert(0, own | formats.pop(index))
            break
    else:
        if "isbn" in own:
            formats.insert(0, own)
    return shared | record_of(formats=formats)


def _is_same_format(own: RawRecord, group: RawRecord, is_only: bool) -> bool:
    if "isbn" in own and "isbn" in group:
        return _isbn(own) == _isbn(group)
    if "format" in own and "format" in group:
        return own["format"] == group["format"]
    return is_only
