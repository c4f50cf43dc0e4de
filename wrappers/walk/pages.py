"""Turning the pages of a list until it ends, which it does by itself."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, nullcontext
from dataclasses import dataclass, field, replace

from wrappers.config.types import BookList, Browser, Sitemap, Value
from wrappers.errors import ConfigError, ExtractError, FetchError
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page
from wrappers.extract.records import extract, wanted
from wrappers.extract.values import read_values
from wrappers.fetch.client import Session
from wrappers.fetch.messages import Request
from wrappers.schema.types import RawRecord
from wrappers.walk.requests import RequestBuilder
from wrappers.walk.sitemaps import walk_sitemaps

_NO_MORE = ("", "false", "0", "null", "no")


@dataclass(frozen=True, slots=True)
class ListPage:
    page: Page
    records: list[RawRecord]
    miss: str | None = None
    source: Page | None = None  # as fetched, where `page` may be a document embedded in it


@dataclass
class Walk:
    """One pass over one list."""

    book_list: BookList
    session: Session
    encoding: str | None
    values: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.requests = RequestBuilder(self.book_list.request, self.encoding)
        self._browsers = asyncio.Semaphore(2)  # each is a process of its own
        self._pages_left = self.session.client.limits.list_pages

    @property
    def start_urls(self) -> tuple[str, ...]:
        if not self.book_list.request.urls:
            raise ConfigError("the config has no <url>", remedy="Add the address of the site's list of books.")
        return self.book_list.request.urls

    async def first_page(self) -> ListPage:
        """Read in a thread: the server asks for these, and must go on answering if one is slow to read."""
        async with aclosing(self.pages(self.start_urls[0], in_thread=True)) as pages:
            return await anext(pages)

    async def fetch(self, request: Request, browser: Browser | None = None) -> Page:
        async with self._browsers if browser else nullcontext(), aclosing(self._views(request, browser)) as views:
            return await anext(views)

    async def pages(self, url: str, in_thread: bool = False) -> AsyncGenerator[ListPage]:
        """The pages behind one start address. A record that an earlier page showed is not given again."""
        await self._read_token()
        rules, seen = self.book_list.rules, set[str]()
        if isinstance(rules.records, Sitemap):
            source = walk_sitemaps(self.requests.start(url, self.values), rules, self.session, self._may_turn)
        else:
            source = self._extracted(url, in_thread)
        async with aclosing(source):
            async for found in source:
                fresh = [record for record in found.records if repr(record) not in seen]
                if fresh or not seen:
                    yield ListPage(found.document, wanted(fresh, rules.filters), found.miss, found.source)
                if not fresh:
                    return
                seen.update(map(repr, fresh))

    async def _views(self, request: Request, browser: Browser | None) -> AsyncGenerator[Page]:
        """The page; in a browser, also as it is after each click on its button."""
        if browser is None:
            reply = await self.session.fetch(request)
            yield Page.decode(reply.url, reply.body, reply.content_type, self.encoding)
            return
        client = self.session.client
        async with aclosing(client.renderer(request, browser, self.session.fetch, client.limits)) as drawn:
            async for reply in drawn:
                yield Page(reply.url, reply.body.decode(), name=reply.url)

    async def _extracted(self, url: str, in_thread: bool) -> AsyncGenerator[Extracted]:
        paging, rules = self.book_list.paging, self.book_list.rules
        number, asked = paging.first, set[Request]()
        request: Request | None = self._numbered(url, number, paging.first_cursor)
        while request is not None and request not in asked:
            asked.add(request)
            try:
                async with aclosing(self._views(request, self.book_list.request.browser)) as views:
                    async for page in views:
                        found = await asyncio.to_thread(extract, rules, page) if in_thread else extract(rules, page)
                        yield replace(found, source=page)
                        number += 1
                        if (paging.last is not None and number > paging.last) or not self._may_turn():
                            return
            except FetchError as error:
                if number == paging.first or error.status not in (404, 410):
                    raise
                if paging.last is not None:
                    self.warnings.append(f"{error.where}: the list ends here, before page {paging.last}.")
                return
            asked.add(self.requests.follow(page.url, self.values))
            request = self._following(url, number, page, found)

    def _following(self, url: str, number: int, page: Page, found: Extracted) -> Request | None:
        plan, paging = self.book_list.request, self.book_list.paging

        def read(value: Value, name: str = "") -> str:
            # Paging may be stated beside an embedded document, or inside it.
            places = (page,) if found.document is page else (found.document, page)
            texts = (text for place in places if _suits(value, place) for text in read_values(value, place, name))
            return next(texts, "")

        if paging.more and read(paging.more).lower() in _NO_MORE:
            return None
        if paging.cursor:
            cursor = read(paging.cursor)
            return self._numbered(url, number, cursor) if cursor else None
        if not paging.next and (plan.mentions("page") or plan.mentions("offset")):
            return self._numbered(url, number, "")
        link = page.resolve(link) if (link := read(paging.next, "link") if paging.next else found.next_link) else ""
        return self.requests.follow(link.partition("#")[0], self.values) if link.startswith("http") else None

    def _numbered(self, url: str, number: int, cursor: str) -> Request:
        paging = self.book_list.paging
        offset = (number - min(paging.first, 1)) * (paging.size or 0)
        return self.requests.start(url, {**self.values, "page": str(number), "offset": str(offset), "cursor": cursor})

    def _may_turn(self) -> bool:
        self._pages_left -= 1
        if self._pages_left == 0:
            self.warnings.append(f"Stopped at the limit of {self.session.client.limits.list_pages:,} list pages.")
        return self._pages_left > 0

    async def _read_token(self) -> None:
        token = self.book_list.request.token
        if token is not None and "token" not in self.values:
            page = await self.fetch(self.requests.visit(token.url))
            found = read_values(token.value, page)
            if not found:
                raise ExtractError("<token> finds nothing", where=page.url, remedy="Check its selector.")
            self.values["token"] = found[0]


def _suits(value: Value, page: Page) -> bool:
    return value.selector is None or (value.selector.kind == "json") == page.is_json
