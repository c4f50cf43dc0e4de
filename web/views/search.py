"""The home page and the results."""

import asyncio
from dataclasses import replace

from aiohttp import web

from mediator.export.formats import FORMATS
from web import display
from web.context import CATALOGUE
from web.language import gettext as _
from web.lists import sifting
from web.rendering import fill, render, today
from web.search_state import PAGE_SIZE, SearchState
from web.trust import is_operator
from web.views.live import stream_page
from wrappers.limits import LIMITS

routes = web.RouteTableDef()

_SHELF_SIZE = 12
_SUGGESTIONS = 8


@routes.get("/")
async def front(request: web.Request) -> web.StreamResponse:
    state = SearchState.of(request)
    if "q" not in request.query and state == SearchState():
        return await asyncio.to_thread(_home, request)
    live = bool(request.query.get("live"))
    page = await asyncio.to_thread(_results, request, state, live)
    return await stream_page(request, state, page) if live else web.Response(text=page, content_type="text/html")


@routes.get("/suggest")
async def suggest(request: web.Request) -> web.Response:
    """For the search box, while it is typed in."""
    typed = request.query.get("q", "")[: LIMITS.query_characters]
    found = await asyncio.to_thread(request.app[CATALOGUE].index.complete, typed, _SUGGESTIONS)
    kinds = {
        "title": _("Title"),
        "author": _("Author"),
        "publisher": _("Publisher"),
        "series": _("Series"),
        "subject": _("Subject"),
    }
    return web.json_response(
        [{"text": text, "kind": kinds[kind], "query": display.quoted(kind, text)} for kind, text in found]
    )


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


def _results(request: web.Request, state: SearchState, live: bool) -> str:
    catalogue, desk = request.app[CATALOGUE], request.app[CATALOGUE].desk
    saved = desk.following.find(state.text, state.filters) if is_operator(request) else None
    saved = desk.following.numbered(state.unread) if state.unread else saved
    bookmark, unread = desk.following.bookmark(), desk.following.unread_ids(saved.id) if saved else []
    results = catalogue.search(state.search(today(request)))
    is_empty = not results.total and not catalogue.book_count()
    return fill(
        request,
        "results.html",
        live=live,
        state=state,
        results=results,
        last_page=-(-results.works // PAGE_SIZE),
        suggestion=None if results.total or is_empty else catalogue.suggest(state.text),
        catalogue_is_empty=is_empty,
        formats=FORMATS,
        sift=sifting(request, list(results.formats.values()), state.url, unread),
        hideable=desk.hideable() if is_operator(request) else [],
        saved=saved,
        unread_count=desk.following.unread_counts().get(saved.id, 0) if saved else 0,
        bookmark=bookmark,
    )
