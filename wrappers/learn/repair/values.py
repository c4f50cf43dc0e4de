"""Comparing what a page says now with what it said before, whatever the spelling."""

from collections.abc import Collection, Iterator

from wrappers.extract.page import Page
from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.learn.kinds import kind_of, letters
from wrappers.links import link_key
from wrappers.schema.dates import parse_date
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.prices import parse_price
from wrappers.schema.records import flatten
from wrappers.schema.types import RawRecord

PRICES = frozenset({"price", "list_price"})
# These change for many books at once, with nothing wrong in the rules.
VOLATILE = PRICES | {*ADDRESS_FIELDS, "availability", "description"}
IDENTIFYING = frozenset({"title", "link", "isbn", "id"})
OF_ANY_LINK = frozenset({"title", *ADDRESS_FIELDS})  # what a menu's entry has too
_CREDITS = frozenset({"author", "editor", "translator", "illustrator", "name"})
_LONGEST_SPELLING = 40


def leaf(name: str) -> str:
    """`isbn`, out of `formats.isbn`."""
    return name.rpartition(".")[2]


def texts_of(record: RawRecord) -> Iterator[tuple[str, str]]:
    return (pair for name, values in record.items() for value in values for pair in flatten(name, value))


def fact(name: str, text: str, page: Page) -> str:
    """The same for every spelling of one value of this field."""
    name = leaf(name)
    if name in ADDRESS_FIELDS:
        return link_key(page.resolve(text))
    if name in _CREDITS:
        return "".join(sorted(letters(text)))  # the surname may move to the front
    return (len(text) <= _LONGEST_SPELLING and _parsed(name, text)) or letters(text) or text


def _parsed(name: str, text: str) -> str | None:
    if name == "isbn":
        return parse_isbn(text)
    if name == "published":
        return parse_date(text, day_first=True)
    price = parse_price(text) if name in PRICES else None
    return f"{price.amount.normalize():f}" if price else None


def looks_right(name: str, text: str, kinds: Collection[str]) -> bool:
    """Whether a value is of a kind that its field has had: words, a date, a price and so on."""
    kind = kind_of(text)
    if leaf(name) in ADDRESS_FIELDS:
        return not text.startswith(("#", "javascript:"))
    is_mixed = kind == "code" or ("code" in kinds and kind != "text") or ("text" in kinds and kind == "number")
    return not kinds or kind in kinds or is_mixed or (kind == "text" and leaf(name) in _CREDITS)
