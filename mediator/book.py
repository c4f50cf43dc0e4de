"""A book: one edition in one format, fused from its listings."""

from dataclasses import dataclass
from datetime import datetime

from wrappers.schema.types import Bibliographic, Listing


@dataclass(frozen=True, slots=True, kw_only=True)
class Book(Bibliographic):
    id: int  # 0 for a live result that is not in the catalogue
    work: int
    first_seen: datetime
    # Whether it came with its site's first crawl or import, so that `first_seen` says nothing of its age.
    backlist: bool = False
    listings: tuple[Listing, ...] = ()

    @property
    def new_on(self) -> str | None:
        """The date by which the book counts as new: its publication, or else the day it turned up."""
        return self.published or (None if self.backlist else self.first_seen.date().isoformat())
