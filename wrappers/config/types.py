"""A site config as data. Rules have this one shape, whoever or whatever wrote them."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal, TypeAlias

from wrappers.schema.types import Conventions

SelectorKind: TypeAlias = Literal["css", "xpath", "json", "label"]
Span: TypeAlias = Literal["from", "between"]


@dataclass(frozen=True, slots=True)
class Selector:
    kind: SelectorKind
    expression: str

    def __str__(self) -> str:
        return f'{self.kind}="{self.expression}"'


@dataclass(frozen=True, slots=True)
class Value:
    """How to get strings from a node. The steps run in the order of these attributes."""

    selector: Selector | None = None
    constant: str | None = None
    omit: Selector | None = None  # parts of the selected element whose text is left out
    html: bool = False
    regex: str | None = None
    split: str | None = None
    minor_units: str | None = None
    template: str | None = None
    fallbacks: tuple["Value", ...] = ()


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    value: Value


@dataclass(frozen=True, slots=True)
class Group:
    """One record for each node selected; without a selector, one for the whole page.

    With a `span`, a record is a run of siblings: `from` each selected element up to the next, or `between` them.
    """

    name: str
    selector: Selector | None
    fields: tuple["Field | Group", ...]
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Blocks:
    """The six-element form: each match of a regex in a block's HTML is a record."""

    regex: str
    tag: str | None = None
    index: int | None = None
    fields: tuple[str, ...] = ()  # names for the regex's plain groups


@dataclass(frozen=True, slots=True)
class Sitemap:
    """Each address in a sitemap that the regex accepts is a book's page."""

    regex: str | None = None


@dataclass(frozen=True, slots=True)
class XQuery:
    """A query over the page's document that gives an element for each record."""

    text: str


Records: TypeAlias = Group | Blocks | Sitemap | XQuery


@dataclass(frozen=True, slots=True)
class Filter:
    field: str
    regex: str
    keep: bool


@dataclass(frozen=True, slots=True)
class Rules:
    records: Records | None = None  # None: the page describes itself, as a feed does
    within: tuple[Value, ...] = ()  # steps into a document that is embedded in the page
    filters: tuple[Filter, ...] = ()


@dataclass(frozen=True, slots=True)
class Token:
    """A value that requests must carry, read from a page that is visited first."""

    url: str
    value: Value


@dataclass(frozen=True, slots=True)
class Browser:
    wait: str | None = None
    click: str | None = None


@dataclass(frozen=True, slots=True)
class RequestPlan:
    """A request with {placeholders} still in it."""

    urls: tuple[str, ...] = ()
    headers: tuple[tuple[str, str], ...] = ()
    form: tuple[tuple[str, str], ...] = ()
    json: str | None = None
    token: Token | None = None
    browser: Browser | None = None

    def mentions(self, placeholder: str) -> bool:
        texts = (*self.urls, *(value for _, value in self.headers + self.form), self.json or "")
        return any(f"{{{placeholder}}}" in text for text in texts)


@dataclass(frozen=True, slots=True)
class Paging:
    first: int = 1
    last: int | None = None
    size: int | None = None
    next: Value | None = None
    cursor: Value | None = None
    first_cursor: str = ""
    more: Value | None = None


@dataclass(frozen=True, slots=True)
class BookList:
    """Pages of books: a site's new titles, or its answer to a search."""

    request: RequestPlan = field(default_factory=RequestPlan)
    paging: Paging = field(default_factory=Paging)
    rules: Rules = field(default_factory=Rules)


@dataclass(frozen=True, slots=True)
class Detail:
    rules: Rules = field(default_factory=Rules)
    url: str | None = None  # a template over the list's fields; by default, the record's link
    browser: Browser | None = None


@dataclass(frozen=True, slots=True)
class Schedule:
    every: timedelta = timedelta(days=1)
    cron: str | None = None  # takes the place of `every`
    timezone: str | None = None  # of the cron line; by default, the computer's
    jitter: timedelta | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SiteConfig:
    id: str
    name: str
    books: BookList
    detail: Detail | None = None
    search: BookList | None = None
    enabled: bool = True
    newest_first: bool = False
    conventions: Conventions = field(default_factory=Conventions)
    encoding: str | None = None
    delay: float = 1.0
    concurrency: int = 2
    schedule: Schedule = field(default_factory=Schedule)
    repair: str = "auto"  # or propose, or off

    @property
    def urls(self) -> tuple[str, ...]:
        """Every address that the operator wrote down."""
        plans = [book_list.request for book_list in (self.books, self.search) if book_list]
        tokens = [plan.token.url for plan in plans if plan.token]
        details = [self.detail.url] if self.detail and self.detail.url else []
        return (*(url for plan in plans for url in plan.urls), *tokens, *details)
