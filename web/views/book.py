"""A book's page and its cover."""

import asyncio

from aiohttp import web

from mediator.book import Book
from web.context import CATALOGUE
from web.rendering import render

routes = web.RouteTableDef()

# Pages draw a typographic cover under every picture, so a missing picture only has to let it show through.
_TRANSPARENT = b'<svg xmlns="http://www.w3.org/2000/svg" width="2" height="3"/>'
# A cover is a stranger's file, and an SVG opened on its own could hold a script.
_INERT = {"Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'"}


@routes.get(r"/books/{id:[0-9]{1,18}}")
async def page(request: web.Request) -> web.Response:
    book = await requested_book(request)
    if book.id != int(request.match_info["id"]):
        raise web.HTTPFound(f"/books/{book.id}")
    explanation = await asyncio.to_thread(request.app[CATALOGUE].corrections.explain, book.id)
    return render(request, "book.html", book=explanation.book, explanation=explanation)


@routes.get(r"/books/{id:[0-9]{1,18}}/cover")
async def cover(request: web.Request) -> web.Response:
    found = await request.app[CATALOGUE].covers.of(await requested_book(request))
    if found is None:
        return web.Response(body=_TRANSPARENT, content_type="image/svg+xml", headers={"Cache-Control": "max-age=600"})
    headers = {"Cache-Control": "max-age=86400", **_INERT}
    return web.Response(body=found.image, content_type=found.content_type, headers=headers)


async def requested_book(request: web.Request) -> Book:
    book = await asyncio.to_thread(request.app[CATALOGUE].book, int(request.match_info["id"]))
    if book is None:
        raise web.HTTPNotFound(text="There is no such book in this catalogue.")
    return book
