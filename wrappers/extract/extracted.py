"""What came of reading one page."""

from dataclasses import dataclass

from wrappers.extract.page import Page
from wrappers.schema.types import RawRecord


@dataclass(frozen=True, slots=True)
class Extracted:
    records: list[RawRecord]
    document: Page  # what the rules ran on: the page, or the document embedded in it
    miss: str | None = None  # why nothing was found, unless the page itself says that it lists nothing
    next_link: str | None = None  # where a self-describing page says that it goes on
    source: Page | None = None  # the page as it was fetched, if it was
