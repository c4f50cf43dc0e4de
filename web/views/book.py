"""A book's page and its cover."""

import asyncio

from aiohttp import web

from mediator.book import Book
from web import citation
from web.context import CATALOGUE
from web.language import gettext as _
from web.lists import sifting
from web.rendering import render
from web.trust import TRUST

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
    return await asyncio.to_thread(_page, request, book.id)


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
        raise web.HTTPNotFound(text=_("There is no such book in this catalogue."))
    return book


def own_address(request: web.Request) -> str:
    """Where others reach this server, with no slash at the end."""
    return str(request.app[TRUST].public_url or f"{request.scheme}://{request.host}").rstrip("/")


def _page(request: web.Request, book_id: int) -> web.Response:
    explanation = request.app[CATALOGUE].corrections.explain(book_id)
    book, path = explanation.book, f"/books/{explanation.book.id}"
    return render(
        request,
        "book.html",
        book=book,
        explanation=explanation,
        sift=sifting(request, [explanation.formats], path),
        schema_org=citation.schema_org(book, own_address(request) + path),
        coins=citation.coins(book),
    )
