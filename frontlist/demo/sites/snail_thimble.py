"""A small press whose pages are slow to come."""

import asyncio

from aiohttp import web

from frontlist.demo.book import DemoBook
from frontlist.demo.site import DemoSite


class SnailThimble(DemoSite):
    id = "snail-thimble"
    list_path = "/our-books"
    book_path = "/our-books/{key}"
    page_count = 2

    def __init__(self, books: list[DemoBook], slow_seconds: float) -> None:
        super().__init__(books)
        self.slow_seconds = slow_seconds

    async def render(self, request: web.Request, template: str, **values: object) -> web.Response:
        await asyncio.sleep(self.slow_seconds)
        return await super().render(request, template, **values)
