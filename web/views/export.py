"""Every book of a search, as a file."""

import asyncio
import re
from collections.abc import Iterator
from dataclasses import replace

from aiohttp import web

from mediator.book import Book
from mediator.export.formats import FORMATS
from web.context import CATALOGUE
from web.download import download
from web.rendering import today
from web.search_state import SearchState, one_of

routes = web.RouteTableDef()

_LONGEST_NAME = 40


@routes.get("/export")
async def export(request: web.Request) -> web.StreamResponse:
    """`format` is also a facet, as in format=csv&format=hardback."""
    state, day = SearchState.of(request), today(request)
    named = [value for value in request.query.getall("format", ()) if value in FORMATS]
    name = named[0] if named else one_of(request, "format", tuple(FORMATS)) or "xml"
    state = replace(state, filters=tuple(chosen for chosen in state.filters if chosen != ("format", name)))

    def find() -> Iterator[Book]:
        search = replace(state.search(day), offset=0, limit=None, fold_works=False, facets=False)
        return request.app[CATALOGUE].index.finder.stream(search)

    form, words = FORMATS[name], "-".join(re.findall(r"\w+", state.text))[:_LONGEST_NAME] or "books"
    chunks = form.write(await asyncio.to_thread(find))
    return await download(request, chunks, f"frontlist-{words}-{day}.{form.extension}", form.media_type)
