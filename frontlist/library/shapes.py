"""The dictionaries that are returned. They are the JSON of the command line and the web service."""

from typing import Any, NotRequired, TypedDict


class Contributor(TypedDict):
    name: str
    role: str


class Price(TypedDict):
    amount: str
    currency: str | None


class _Facts(TypedDict):
    title: str
    subtitle: str | None
    contributors: list[Contributor]
    publisher: str | None
    published: str | None
    isbn: str | None
    pages: int | None
    format: str | None
    edition: str | None
    series: str | None
    subjects: list[str]
    language: str | None
    description: str | None
    cover: str | None


class Listing(_Facts):
    """What one site says about one book."""

    source: str
    id: str | None
    link: str | None
    price: Price | None
    list_price: Price | None
    availability: str | None
    extras: list[dict[str, str]]
    unparsed: list[dict[str, str]]


class Book(_Facts):
    """One edition in one format, fused from its listings."""

    id: str
    work: str
    first_seen: str
    listings: list[Listing]


class Run(TypedDict):
    """One crawl of one site."""

    site: str
    started: str
    finished: str
    found: int
    added: int
    changed: int
    error: str | None
    warnings: list[str]
    warning_count: int


class Record(TypedDict):
    """Values as they stand on a page: each field's strings, or for a repeating group, dictionaries like `fields`."""

    page: str
    fields: dict[str, list[Any]]
    url: NotRequired[str]
    reject: NotRequired[bool]
