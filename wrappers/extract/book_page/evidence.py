"""Whether a page without metadata is one book's, and not a list, a news item or a mug."""

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlsplit

from wrappers.extract.book_page.facts import Fact
from wrappers.extract.book_page.lines import Line
from wrappers.extract.book_page.words import BOOKS
from wrappers.schema.formats import FORMATS, parse_format
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

_WEIGHTS = {"isbn": 3, "publisher": 1.5, "pages": 1.5, "format": 1, "price": 1, "author": 1, "translator": 1}
_ENOUGH = 2.5
_MOST_FORMATS = 10
_SAID_ONCE = ("author", "publisher", "published", "pages")


def is_book(shown: RawRecord, title: Line, lines: Sequence[Line]) -> bool:
    at = lines.index(title)
    trail = [piece.text for line in lines[max(at - 4, 0) : at] for piece in line.pieces]
    is_filed = any(BOOKS.fullmatch(text.strip(" >/›»")) for text in trail)
    folders = urlsplit(first_text(shown, "link")).path.strip("/").split("/")[:-1]
    filing = 1.5 if is_filed and "price" in shown else is_filed or any(map(BOOKS.fullmatch, folders))
    is_dated = shown.keys() >= {"published", "format"}
    return sum(_WEIGHTS.get(field, 0) for field in shown) + filing + 0.5 * is_dated >= _ENOUGH


def is_list(facts: Sequence[Fact]) -> bool:
    """Several ISBNs are one book's formats if they are called so, or if something else is said only once."""
    isbns = {isbn: fact.line for fact in facts if fact.field == "isbn" and (isbn := parse_isbn(fact.text))}
    lines = Counter(field for field, _ in {(fact.field, fact.line) for fact in facts})
    authors = {fact.text for fact in facts if fact.field == "author" and fact.rank == 0}
    if len(isbns) > _MOST_FORMATS or min(len(authors), lines["published"] + lines["publisher"]) > 6:
        return True
    if len(isbns) < 2 or len(authors) == 1 or any(lines[field] == 1 for field in _SAID_ONCE):
        return False
    has_formats = lines["only_format"] + lines["format"] > 1 or any(
        parse_format(line.text) in FORMATS for line in isbns.values()
    )
    return len(authors) > 1 or not (has_formats or lines["author"])
