"""“Ask the publishers now”: as events for the page's script, or at the end of the page for a browser without it."""

import json
from contextlib import aclosing

from aiohttp import web

from web.context import CATALOGUE
from web.rendering import fill
from web.search_state import SearchState

routes = web.RouteTableDef()

_LIVE_PLACE = "<!--live-->"  # in results.html; escaping keeps any other text from looking like it
_UNBUFFERED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


@routes.get("/live", allow_head=False)
async def events(request: web.Request) -> web.StreamResponse:
    """Each event holds the whole section anew, since a later answer may merge with an earlier one."""
    state = SearchState.of(request)
    async with aclosing(request.app[CATALOGUE].ask_sites(state.query)) as progress:
        response = await _opened(request, "text/event-stream")
        async for results in progress:
            event = {"html": fill(request, "live.html", state=state, results=results), "done": not results.waiting}
            await response.write(f"data: {json.dumps(event)}\n\n".encode())
    return response


async def stream_page(request: web.Request, state: SearchState, page: str) -> web.StreamResponse:
    """Sends the stored results at once, and the rest of the page when the sites have answered."""
    before, _, after = page.partition(_LIVE_PLACE)
    response = await _opened(request, "text/html")
    if request.method != "HEAD":
        await response.write(before.encode())
        async with aclosing(request.app[CATALOGUE].ask_sites(state.query)) as progress:
            *_, results = [results async for results in progress]
        await response.write((fill(request, "live.html", state=state, results=results) + after).encode())
    return response


async def _opened(request: web.Request, content_type: str) -> web.StreamResponse:
    response = web.StreamResponse(headers={"Content-Type": f"{content_type}; charset=utf-8", **_UNBUFFERED})
    await response.prepare(request)
    return response
