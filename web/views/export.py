"""Every book of a search, as a file."""

import asyncio
import re
from dataclasses import replace

from aiohttp import web

from mediator.export.formats import FORMATS
from web.context import CATALOGUE
from web.download import download
from web.rendering import today
from web.search_state import SearchState, one_of

routes = web.RouteTableDef()

_LONGEST_NAME = 40


@routes.get("/export")
async def export(request: web.Request) -> web.StreamResponse:
    state, day = SearchState.of(request), today(request)
    form = FORMATS[one_of(request, "format", tuple(FORMATS)) or "xml"]
    search = replace(state.search(day), offset=0, limit=None, fold_works=False, facets=False)
    books = await asyncio.to_thread(request.app[CATALOGUE].index.finder.stream, search)
    words = "-".join(re.findall(r"\w+", state.text))[:_LONGEST_NAME] or "books"
    return await download(request, form.write(books), f"frontlist-{words}-{day}.{form.extension}", form.media_type)
