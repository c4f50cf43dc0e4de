"""Searching the catalogue and the sites."""

import asyncio
from contextlib import aclosing
from dataclasses import replace

from aiohttp import web

from mediator.export.jsonl import book_to_json
from mediator.search.finder import Results
from web.context import CATALOGUE
from web.errors import json_response
from web.rendering import today
from web.search_state import PAGE_SIZE, SearchState, number_in
from web.views.book import requested_book

routes = web.RouteTableDef()

LARGEST_PAGE = 1_000
LARGEST_OFFSET = 1_000_000_000


@routes.get("/api/v1/books")
async def books(request: web.Request) -> web.Response:
    results = await _stored(request, SearchState.of(request), facets=True)
    facets = {
        name: [{"value": value, "count": count} for value, count in counts] for name, counts in results.facets.items()
    }
    return json_response({"total": results.total, "books": list(map(book_to_json, results.books)), "facets": facets})


@routes.get("/api/v1/books/{id:[0-9]{1,18}}")
async def book(request: web.Request) -> web.Response:
    found = await requested_book(request)
    if found.id != int(request.match_info["id"]):
        raise web.HTTPFound(f"/api/v1/books/{found.id}")
    return json_response(book_to_json(found))


@routes.get("/api/v1/live", allow_head=False)
async def live(request: web.Request) -> web.Response:
    state = SearchState(text=request.query.get("q", "").strip())
    stored = await _stored(request, state, facets=False)
    async with aclosing(request.app[CATALOGUE].ask_sites(state.query)) as progress:
        *_, answers = [answers async for answers in progress]
    found = [*map(answers.freshened, stored.books), *answers.extra_books]
    sites = [{"id": told.site.id, "found": told.found, "error": told.error} for told in answers.outcomes]
    total = stored.total + len(answers.extra_books)
    return json_response({"total": total, "books": list(map(book_to_json, found)), "sites": sites})


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    return json_response({"status": "ok", "books": await asyncio.to_thread(request.app[CATALOGUE].book_count)})


async def _stored(request: web.Request, state: SearchState, facets: bool) -> Results:
    limit = number_in(request.query.get("limit", PAGE_SIZE), "limit", 0, LARGEST_PAGE)
    offset = number_in(request.query.get("offset", (state.page - 1) * limit), "offset", 0, LARGEST_OFFSET)

    def find() -> Results:
        search = replace(state.search(today(request)), offset=offset, limit=limit, fold_works=False, facets=facets)
        return request.app[CATALOGUE].search(search)

    return await asyncio.to_thread(find)
