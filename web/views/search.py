"""The home page and the results."""

import asyncio
from dataclasses import replace
from typing import Any

from aiohttp import web

from web.context import CATALOGUE
from web.rendering import fill, render, today
from web.search_state import PAGE_SIZE, SearchState
from web.views.live import stream_page

routes = web.RouteTableDef()

_SHELF_SIZE = 12


@routes.get("/")
async def front(request: web.Request) -> web.StreamResponse:
    state = SearchState.of(request)
    if "q" not in request.query and state == SearchState():
        return await asyncio.to_thread(_home, request)
    values = await asyncio.to_thread(_results, request, state)
    if request.query.get("live"):
        return await stream_page(request, state, fill(request, "results.html", live=True, **values))
    return render(request, "results.html", live=False, **values)


def _home(request: web.Request) -> web.Response:
    catalogue = request.app[CATALOGUE]
    recent, soon, everything = (
        catalogue.search(replace(SearchState(shelf=shelf).search(today(request)), limit=_SHELF_SIZE, facets=not shelf))
        for shelf in ("recent", "soon", "")
    )
    statuses = [] if everything.total else catalogue.health()
    folder = catalogue.home.configs
    return render(
        request, "home.html", recent=recent, soon=soon, everything=everything, statuses=statuses, folder=folder
    )


def _results(request: web.Request, state: SearchState) -> dict[str, Any]:
    catalogue = request.app[CATALOGUE]
    results = catalogue.search(state.search(today(request)))
    is_empty = not results.total and not catalogue.book_count()
    return {
        "state": state,
        "results": results,
        "last_page": -(-results.works // PAGE_SIZE),
        "suggestion": None if results.total or is_empty else catalogue.suggest(state.text),
        "catalogue_is_empty": is_empty,
    }
