"""The few requests that try a guess on the site itself. One that fails only leaves that guess out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wrappers.config.types import BookList, Rules
from wrappers.errors import FrontlistError
from wrappers.extract.page import Page
from wrappers.extract.records import extract, resolved
from wrappers.extract.values import read_values
from wrappers.fetch.client import Session
from wrappers.fetch.messages import Request
from wrappers.learn.discovery.addresses import same_site
from wrappers.learn.discovery.evidence import same_title
from wrappers.learn.discovery.lists import discover_list, listed
from wrappers.learn.discovery.search_forms import search_requests
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord
from wrappers.walk.pages import ListPage, Walk

_BOOK_PAGES = 2


@dataclass
class Visit:
    session: Session
    vouched: bool = False  # the site is known to list books
    encoding: str | None = None
    _pages: dict[str, Page] = field(default_factory=dict)

    async def page(self, url: str) -> Page:
        """Raises FetchError."""
        if url not in self._pages:
            reply = await self.session.fetch(Request(url))
            self._pages[url] = Page.decode(reply.url, reply.body, reply.content_type)
        return self._pages[url]

    async def first_page(self, books: BookList, **values: str) -> ListPage | None:
        with suppress(FrontlistError):
            return await Walk(books, self.session, self.encoding, values).first_page()
        return None

    async def second_page(self, books: BookList, first: Page) -> list[RawRecord]:
        """The records that the list's paging leads to."""
        paging = books.paging
        if paging.next:
            links = read_values(paging.next, first, "link")
            books = replace(books, request=replace(books.request, urls=(first.resolve(links[0]),)))
        elif len(books.request.urls) > 1:
            books = replace(books, request=replace(books.request, urls=books.request.urls[1:]))
        else:
            template = books.request.urls[0].replace("{page}", str(paging.first + 1))
            books = replace(
                books, request=replace(books.request, urls=(template.replace("{offset}", str(paging.size)),))
            )
        found = await self.first_page(books)
        return found.records if found else []

    async def book_pages(self, records: Sequence[RawRecord], page: Page) -> list[RawRecord]:
        """What the general reader finds behind a few of the links, if it is the same book each time."""
        linked = [
            record
            for record in records
            if same_site(page.resolve(first_text(record, "link")), page.url) and "link" in record
        ]
        found = []
        for record in linked[:: max(len(linked) // _BOOK_PAGES, 1)][:_BOOK_PAGES]:
            with suppress(FrontlistError):
                own = await self.page(page.resolve(first_text(record, "link")))
                books = extract(Rules(), own).records
                if not books or not same_title(books[0], record):
                    return []
                found.append(resolved(books[0], own))
        return found

    async def search(self, page: Page, rules: Rules, records: Sequence[RawRecord]) -> BookList | None:
        """The site's search, if it finds a book of the list by a word of its title."""
        request = next(search_requests(page), None)
        book = records[-1]
        words = re.findall(r"[^\W\d_]+", first_text(book, "title"))
        if request is None or not words:
            return None
        answer = await self.first_page(BookList(request, rules=rules), query=max(words, key=len))
        if answer is None:
            return None
        found = answer.records
        if not any(same_title(book, record) for record in found):
            try:
                rules = discover_list(answer.page, vouched=True).rules
            except FrontlistError:
                return None
            found = listed(rules, answer.page)
        ignores_words = [first_text(r, "title") for r in found] == [first_text(r, "title") for r in records]
        works = any(same_title(book, record) for record in found) and not ignores_words
        return BookList(request, rules=rules) if works else None
