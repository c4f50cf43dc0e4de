"""The operator's queue of doubtful pairs, and splitting and joining books."""

import asyncio
import re

from aiohttp import web

from web.context import CATALOGUE
from web.language import gettext as _
from web.rendering import render
from web.search_state import PAGE_SIZE, whole_number
from web.trust import require_operator
from wrappers.errors import InputError

routes = web.RouteTableDef()

_ID_OR_ADDRESS = re.compile(r"(?:\S*/books/)?([0-9]{1,18})(?:[?#]\S*)?")


@routes.get("/doubts")
async def queue(request: web.Request) -> web.Response:
    require_operator(request)
    corrections = request.app[CATALOGUE].corrections
    total = await asyncio.to_thread(corrections.doubt_count)
    last_page = max(-(-total // PAGE_SIZE), 1)
    page = min(whole_number(request, "page", 1, 1, 1_000_000), last_page)
    doubts = await asyncio.to_thread(corrections.doubts, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    return render(request, "doubts.html", doubts=doubts, total=total, page=page, last_page=last_page)


@routes.post("/doubts/{verdict:join|dismiss}")
async def settle(request: web.Request) -> web.Response:
    corrections = request.app[CATALOGUE].corrections
    page, form = whole_number(request, "page", 1, 1, 1_000_000), await request.post()
    pair = _book_id(form.get("book")), _book_id(form.get("other"))
    if request.match_info["verdict"] == "join":
        await asyncio.to_thread(corrections.join, *pair)
    else:
        await asyncio.to_thread(corrections.keep_apart, *pair)
    raise web.HTTPSeeOther(f"/doubts?page={page}")


@routes.post(r"/books/{id:[0-9]{1,18}}/join")
async def join(request: web.Request) -> web.Response:
    corrections, form = request.app[CATALOGUE].corrections, await request.post()
    pair = int(request.match_info["id"]), _book_id(form.get("other"))
    book = await asyncio.to_thread(corrections.join, *pair, "work" if "work" in form else "book")
    raise web.HTTPSeeOther(f"/books/{book.id}")


@routes.post(r"/books/{id:[0-9]{1,18}}/split")
async def split(request: web.Request) -> web.Response:
    corrections, form = request.app[CATALOGUE].corrections, await request.post()
    book_id = int(request.match_info["id"])
    if "work" in form:
        book = await asyncio.to_thread(corrections.split_from_work, book_id)
    else:
        book = await asyncio.to_thread(corrections.split, book_id, set(map(str, form.getall("listing", ()))))
    raise web.HTTPSeeOther(f"/books/{book.id}")


def _book_id(value: object) -> int:
    text = str(value or "").strip()
    if match := _ID_OR_ADDRESS.fullmatch(text):
        return int(match[1])
    cause = _("“%(text)s” names no book") % {"text": text[:60]}
    raise InputError(cause, remedy=_("Paste the address of the book's page."))
