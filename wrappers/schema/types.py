"""What every wrapper says about a book, whatever its site looks like."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

# Field names to the strings found on the page. A repeating group holds records of the same shape.
RawRecord: TypeAlias = dict[str, list["str | RawRecord"]]


@dataclass(frozen=True, slots=True)
class Contributor:
    name: str
    role: str = "author"  # author, editor, translator, illustrator, narrator or contributor


@dataclass(frozen=True, slots=True)
class Price:
    amount: Decimal
    currency: str | None = None  # ISO 4217


@dataclass(frozen=True, slots=True, kw_only=True)
class Bibliographic:
    """The facts of an edition, which hold wherever it is listed."""

    title: str
    subtitle: str | None = None
    contributors: tuple[Contributor, ...] = ()
    publisher: str | None = None
    published: str | None = None  # 2025, 2025-03 or 2025-03-14: as precise as the site was
    isbn: str | None = None  # a valid ISBN-13, digits only
    pages: int | None = None
    format: str | None = None  # hardback, paperback, ebook or audiobook; else the site's own word
    edition: str | None = None
    series: str | None = None
    subjects: tuple[str, ...] = ()
    language: str | None = None  # ISO 639, two letters where there are two
    description: str | None = None  # plain text, paragraphs parted by a line end
    cover: str | None = None  # an absolute http(s) address


@dataclass(frozen=True, slots=True)
class Unparsed:
    """A value that could not be understood, kept as the site wrote it."""

    field: str
    value: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing(Bibliographic):
    """What one site says about one book in one format."""

    source: str
    id: str | None = None  # the site's own key
    link: str | None = None  # an absolute http(s) address
    price: Price | None = None
    list_price: Price | None = None
    availability: str | None = None
    extras: tuple[tuple[str, str], ...] = ()  # name and value, for fields outside the schema
    unparsed: tuple[Unparsed, ...] = ()
    raw: RawRecord = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Conventions:
    """What a site or a file leaves unsaid."""

    language: str | None = None
    currency: str | None = None
    publisher: str | None = None
    day_first: bool | None = None  # how to read 01/02/2025; None where nobody knows
