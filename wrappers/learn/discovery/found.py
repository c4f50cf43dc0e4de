"""What discovery comes back with."""

from dataclasses import dataclass

from wrappers.config.types import Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.errors import FrontlistError
from wrappers.extract.page import Page
from wrappers.learn.examples import Example
from wrappers.schema.types import RawRecord


class Declined(FrontlistError):  # noqa: N818
    """The page arrived, but shows no books. The cause says what it shows instead."""


@dataclass(frozen=True)
class Discovery:
    rules: Rules
    examples: list[Example]  # the guessed marks that the rules were learned from; none for feeds and JSON
    doubts: list[str]  # what a person should check
    sure: bool


@dataclass(frozen=True)
class SiteDiscovery:
    config: SiteConfig
    page: Page  # the list's first page
    discovery: Discovery
    records: list[RawRecord]  # that page's books, with absolute links

    @property
    def xml(self) -> bytes:
        """The config as it is to be saved."""
        return config_xml(self.config)
