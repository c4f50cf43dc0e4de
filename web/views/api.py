"""The web service."""

import asyncio
import json
from dataclasses import replace
from functools import partial

from aiohttp import web

from mediator.export.jsonl import book_to_json
from web.context import CATALOGUE
from web.rendering import today
from web.search_state import PAGE_SIZE, SearchState, whole_number

routes = web.RouteTableDef()

_LARGEST_PAGE = 1_000
_json_response = partial(web.json_response, dumps=partial(json.dumps, ensure_ascii=False))


@routes.get("/api/v1/books")
async def books(request: web.Request) -> web.Response:
    state = SearchState.of(request)
    limit = whole_number(request, "limit", PAGE_SIZE, 0, _LARGEST_PAGE)
    offset = whole_number(request, "offset", (state.page - 1) * limit, 0, 1_000_000_000)
    search = replace(state.search(today(request)), offset=offset, limit=limit, fold_works=False)
    results = await asyncio.to_thread(request.app[CATALOGUE].search, search)
    facets = {
        name: [{"value": value, "count": count} for value, count in counts] for name, counts in results.facets.items()
    }
    return _json_response({"total": results.total, "books": list(map(book_to_json, results.books)), "facets": facets})


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    return _json_response({"status": "ok", "books": await asyncio.to_thread(request.app[CATALOGUE].book_count)})
