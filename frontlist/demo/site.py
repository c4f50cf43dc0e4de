"""What every demo site has: books, a paged list, book pages, covers, robots.txt and a config."""

from dataclasses import dataclass
from importlib.resources import files
from math import ceil
from pathlib import Path
from typing import ClassVar

from aiohttp import web
from aiohttp.typedefs import Handler
from jinja2 import Environment, PackageLoader, StrictUndefined

from frontlist.demo.book import DemoBook
from frontlist.demo.covers import draw_cover
from frontlist.demo.redesign import redesigned_page
from frontlist.demo.spellings import FILTERS

REMEMBERED_REQUESTS = 2000
ROBOTS_TXT = "User-agent: *\nDisallow: /basket\n"

TEMPLATES = Environment(
    loader=PackageLoader("frontlist.demo"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(FILTERS)


@dataclass(frozen=True)
class ListPage:
    books: list[DemoBook]
    number: int
    last: int


class DemoSite:
    """A kind of site is a subclass, with templates/ID/list.html, templates/ID/book.html and configs/ID.xml."""

    id: ClassVar[str]
    list_path: ClassVar[str]
    book_path: ClassVar[str] = "/books/{key}"
    search_path: ClassVar[str | None] = None
    # Pages grow with the list, so that a config's <endPage> stays true when a book is published.
    page_count: ClassVar[int]
    has_rules: ClassVar[bool] = True  # which a redesign can break
    charset: ClassVar[str] = "utf-8"
    declared_charset: ClassVar[str] = "utf-8"

    def __init__(self, books: list[DemoBook]) -> None:
        self.books = books
        self.url = ""
        self.requests: list[str] = []
        self.edition = 0  # how often it has been redesigned

    def redesign(self) -> None:
        self.edition += 1

    def application(self) -> web.Application:
        @web.middleware
        async def remember(request: web.Request, handler: Handler) -> web.StreamResponse:
            self.requests.append(request.path_qs)
            del self.requests[:-REMEMBERED_REQUESTS]
            return await handler(request)

        application = web.Application(middlewares=[remember])
        application.add_routes(self.routes())
        return application

    def routes(self) -> list[web.RouteDef]:
        list_paths = ["/", self.list_path] + ([self.search_path] if self.search_path else [])
        return [
            *(web.get(path, self.list_page) for path in list_paths),
            web.get(self.book_path, self.book_page),
            web.get("/about", self.about_page),
            web.get("/covers/{isbn}.svg", self.cover),
            web.get("/robots.txt", self.robots),
        ]

    def write_config(self, folder: Path) -> None:
        config = (files("frontlist.demo") / "configs" / f"{self.id}.xml").read_text(encoding="utf-8")
        config = config.replace("{base}", self.url).replace('encoding="utf-8"', f'encoding="{self.declared_charset}"')
        (folder / f"{self.id}.xml").write_bytes(config.encode(self.charset))

    def page_key(self, book: DemoBook) -> str:
        """What names the book's page. Books with one key share a page."""
        return book.isbn

    def link(self, book: DemoBook) -> str:
        return self.book_path.format(key=self.page_key(book))

    def formats_on(self, page_key: str) -> list[DemoBook]:
        return [book for book in self.books if self.page_key(book) == page_key]

    def listed_books(self) -> list[DemoBook]:
        """One book for each book page, newest first."""
        first_by_page: dict[str, DemoBook] = {}
        for book in self.books:
            first_by_page.setdefault(self.page_key(book), book)
        return sorted(first_by_page.values(), key=lambda book: book.published, reverse=True)

    async def list_page(self, request: web.Request) -> web.Response:
        query = request.query.get("q", "") if request.path == self.search_path else ""
        subject = request.query.get("subject", "")
        page = self.page_of(request, query, subject)
        return await self.render(request, f"{self.id}/list.html", page=page, heading=query or subject)

    def page_of(self, request: web.Request, query: str, subject: str = "") -> ListPage:
        listed = self.listed_books()
        wanted = [book for book in listed if book.matches(query) and subject in ("", book.subject)]
        size = max(1, ceil(len(listed) / self.page_count))
        number = _page_number(request)
        return ListPage(wanted[(number - 1) * size : number * size], number, last=ceil(len(wanted) / size))

    async def book_page(self, request: web.Request) -> web.Response:
        formats = self.formats_on(request.match_info["key"])
        if not formats:
            raise web.HTTPNotFound(text="This invented publisher has no such book.")
        return await self.render(request, f"{self.id}/book.html", book=formats[0], formats=formats)

    async def about_page(self, request: web.Request) -> web.Response:
        return await self.render(request, "about.html")

    async def cover(self, request: web.Request) -> web.Response:
        for book in self.books:
            if book.isbn == request.match_info["isbn"] and book.has_cover:
                return web.Response(text=draw_cover(book), content_type="image/svg+xml")
        raise web.HTTPNotFound(text="This invented publisher has no such cover.")

    async def robots(self, request: web.Request) -> web.Response:
        return web.Response(text=ROBOTS_TXT)

    async def render(self, request: web.Request, template: str, **values: object) -> web.Response:
        subjects = list(dict.fromkeys(book.subject for book in self.books))
        html = TEMPLATES.get_template(template).render(site=self, here=request.rel_url, subjects=subjects, **values)
        body = redesigned_page(html, self.edition).encode(self.charset, "xmlcharrefreplace")
        return web.Response(body=body, content_type="text/html", charset=self.declared_charset)


def _page_number(request: web.Request) -> int:
    try:
        return max(1, int(request.query.get("page", "1")))
    except ValueError:
        raise web.HTTPNotFound(text="This invented publisher has no such page.") from None
