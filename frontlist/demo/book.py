"""An invented book, as its publisher knows it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from stdnum import ean

# No country or language has this registration group, so no real book has one of these numbers.
UNASSIGNED_ISBN_PREFIX = "97867"


@dataclass(frozen=True)
class DemoBook:
    """One format of one title. The formats of a title share a slug, and so a page on their publisher's site."""

    isbn: str
    slug: str
    title: str
    authors: tuple[str, ...]
    publisher: str
    published: date
    price: Decimal
    currency: str
    subject: str
    description: str
    language: str = "en"
    format: str = "paperback"
    pages: int = 256
    subtitle: str = ""
    series: str = ""
    translator: str = ""
    has_cover: bool = True

    @property
    def is_chinese(self) -> bool:
        return self.language.startswith("zh")

    @property
    def full_title(self) -> str:
        if not self.subtitle:
            return self.title
        return self.title + ("：" if self.is_chinese else ": ") + self.subtitle

    def matches(self, query: str) -> bool:
        """Search as a small site does: every word of the query is somewhere in the book's headings."""
        headings = " ".join((self.full_title, *self.authors, self.subject, self.series, self.isbn)).casefold()
        return all(word in headings for word in query.casefold().split())


def invented_isbn(registrant: int, number: int) -> str:
    """A valid ISBN-13 from a three-digit registrant and a number below 10,000."""
    digits = f"{UNASSIGNED_ISBN_PREFIX}{registrant:03}{number:04}"
    return f"{digits}{ean.calc_check_digit(digits)}"
