"""What a page's <meta> tags say: Open Graph, `citation_*` and Dublin Core."""

import re

from wrappers.extract.described.values import (
    address,
    availability,
    first,
    isbns_in,
    plain_text,
    price,
    record_of,
)
from wrappers.extract.page import Page
from wrappers.schema.types import RawRecord

_SPELLINGS = {"dcterms.": "dc.", "dc:": "dc.", "books:": "book:", "og:book:": "book:", "og:price:": "product:price:"}
_BOOK_TYPES = {"book", "books.book", "ebook", "monograph", "text.book", "info:eu-repo/semantics/book"}
_CONTAINERS = ("citation_journal_title", "citation_inbook_title", "citation_conference_title")
_ADDRESS = re.compile(r"://|^/|\?\w+=")
_SEPARATORS = ("|", "-", "–", "—", "·", ":", "｜")


class MetaTags:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._values: dict[str, list[str]] = {}
        for tag in page.tree.iter("meta"):
            name = (tag.get("property") or tag.get("name", "")).strip().lower()
            for spelling, usual in _SPELLINGS.items():
                if name.startswith(spelling):
                    name = usual + name.removeprefix(spelling)
            if content := plain_text(tag.get("content") or tag.get("value", "")):
                self._values.setdefault(name, []).append(content)

    @property
    def is_part(self) -> bool:
        """A chapter or a paper, which carries the ISBN of the volume that holds it."""
        return self._text("citation_book_title") not in ("", self.title) or bool(self._text(*_CONTAINERS))

    @property
    def is_about_a_book(self) -> bool:
        if self.is_part:
            return False
        kinds = {kind.lower() for name in ("og:type", "dc.type") for kind in self._all(name)}
        return bool(kinds & _BOOK_TYPES or self._isbn or self._text("citation_book_title"))

    @property
    def is_article(self) -> bool:
        return self._text("og:type").lower() == "article"

    @property
    def title(self) -> str:
        title = self._text("citation_title", "citation_book_title", "dc.title", "og:title")
        site = self._text("og:site_name")
        rest = title.removesuffix(site).rstrip()
        return rest[:-1].rstrip() if rest != title and rest.endswith(_SEPARATORS) else title

    @property
    def url(self) -> str:
        return address(self._page, self._text("og:url"))

    def record(self) -> RawRecord:
        # Open Graph may give an author as the address of a profile.
        authors = self._all(
            "citation_author", "citation_authors", "dc.creator", "dc.creator.personalname", "book:author"
        )
        return record_of(
            title=self.title,
            author=[name for name in authors if not _ADDRESS.search(name)],
            editor=self._all("citation_editor"),
            publisher=self._text("citation_publisher", "dc.publisher"),
            published=self._text(
                "citation_publication_date",
                "citation_date",
                "book:release_date",
                "dc.issued",
                "dc.date.issued",
                "dc.date",
            ),
            isbn=self._isbn,
            pages=self._text("book:page_count"),
            subject=self._all("dc.subject", "book:tag", "citation_keywords"),
            language=self._text("citation_language", "dc.language"),
            description=self._text(
                "citation_abstract", "dc.abstract", "dc.description", "og:description", "description"
            ),
            price=price(self._text("product:price:amount"), self._text("product:price:currency")),
            availability=availability(self._text("product:availability", "og:availability")),
            cover=address(self._page, self._text("og:image:secure_url", "og:image")),
        )

    @property
    def _isbn(self) -> str:
        stated = self._text("citation_isbn", "book:isbn", "og:isbn", "product:isbn", "dc.identifier.isbn")
        return stated or first(isbns_in(self._all("dc.identifier") + self._all("product:ean", "product:gtin")))

    def _all(self, *names: str) -> list[str]:
        """The values of the first of these tags that the page has."""
        return next((self._values[name] for name in names if name in self._values), [])

    def _text(self, *names: str) -> str:
        return first(self._all(*names))
