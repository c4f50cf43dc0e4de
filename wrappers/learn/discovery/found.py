"""What discovery comes back with."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wrappers.config.types import Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.errors import FrontlistError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.discovery.platforms import Platform
from wrappers.learn.examples import Example
from wrappers.schema.types import RawRecord

LIST_REMEDY = "Give the address of the page that lists the new books, or mark a book by hand."


class Declined(FrontlistError):  # noqa: N818
    """The page arrived, but shows no books. The cause says what it shows instead."""


class Unproven(Declined):
    """The page has a list, but only its members' own pages could show that they are books."""

    def __init__(self, cause: str, where: str, records: Sequence[RawRecord]) -> None:
        super().__init__(cause, where=where, remedy=LIST_REMEDY)
        self.records = records


@dataclass(frozen=True)
class Discovery:
    rules: Rules
    examples: list[Example]  # the guessed marks that the rules were learned from; none for feeds and JSON
    doubts: list[str]  # what a person should check
    sure: bool

    def doubting(self, *doubts: str) -> "Discovery":
        return replace(self, doubts=[*self.doubts, *doubts], sure=self.sure and not doubts)


@dataclass(frozen=True)
class SiteDiscovery:
    config: SiteConfig
    page: Page  # the list's first page
    discovery: Discovery
    records: list[RawRecord]  # that page's books, with absolute links
    platform: Platform | None = None  # that the config extends

    @property
    def is_paged(self) -> bool:
        books = self.config.books
        if books.paging.next or books.request.mentions("page") or books.request.mentions("offset"):
            return True
        return books.rules == Rules() and bool(extract(books.rules, self.page).next_link)

    @property
    def xml(self) -> bytes:
        """The config as it is to be saved."""
        return self.platform.xml(self.config) if self.platform else config_xml(self.config)
