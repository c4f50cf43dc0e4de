"""Each site's health, and switching sites on and off."""

import asyncio

from aiohttp import web

from web.context import CATALOGUE
from web.rendering import render
from wrappers.errors import InputError

routes = web.RouteTableDef()


@routes.get("/sites")
async def page(request: web.Request) -> web.Response:
    catalogue = request.app[CATALOGUE]
    statuses, counts = await asyncio.to_thread(lambda: (catalogue.health(), catalogue.listing_counts()))
    return render(request, "sites.html", statuses=statuses, counts=counts, folder=catalogue.home.configs)


@routes.post("/sites/{switch:enable|disable}")
async def switch(request: web.Request) -> web.Response:
    catalogue = request.app[CATALOGUE]
    names = tuple(map(str, (await request.post()).getall("site", ())))
    if not names:
        raise InputError("No publisher is ticked", remedy="Go back and tick at least one.")
    for site in catalogue.sites.named(names):
        await asyncio.to_thread(catalogue.set_enabled, site, request.match_info["switch"] == "enable")
    raise web.HTTPSeeOther("/sites")
