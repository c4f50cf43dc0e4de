"""The demo's button that redesigns a publisher, so that anyone can watch it break and heal."""

import asyncio
from collections.abc import Callable, Mapping

from aiohttp import web

from web import site_display
from web.context import CATALOGUE

Redesigns = Mapping[str, Callable[[], None]]  # by site; only the demo has any
REDESIGNS: web.AppKey[Redesigns] = web.AppKey("redesigns")

routes = web.RouteTableDef()


@routes.post("/sites/{id}/redesign")
async def redesign(request: web.Request) -> web.Response:
    catalogue, name = request.app[CATALOGUE], request.match_info["id"]
    if name not in request.app[REDESIGNS]:
        raise web.HTTPNotFound
    request.app[REDESIGNS][name]()
    (site,) = catalogue.sites.named((name,))
    await asyncio.to_thread(catalogue.request_crawl, site)
    raise web.HTTPSeeOther(site_display.url(site))
