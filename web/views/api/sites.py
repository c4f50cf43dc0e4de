"""Each site's health, runs and records, and asking for a crawl."""

import asyncio
from typing import Any
from urllib.parse import quote

from aiohttp import web

from mediator.crawl.health import SiteHealth
from mediator.export.formats import FORMATS
from mediator.export.sites import run_to_json, site_to_json
from mediator.search.index import Search
from mediator.search.query import parse_query
from web.context import CATALOGUE
from web.download import download
from web.errors import json_response
from web.trust import is_operator
from wrappers.schema.xml import listing_element, write_books

routes = web.RouteTableDef()

_SITE = "/api/v1/sites/{site:[^/]+}"
_WITHHELD = "It failed. Only the admin is shown why."


@routes.get("/api/v1/sites")
async def sites(request: web.Request) -> web.Response:
    catalogue = request.app[CATALOGUE]
    statuses, counts = await asyncio.to_thread(lambda: (catalogue.health(), catalogue.listing_counts()))
    return json_response({"sites": [_shown(request, site_to_json(status, counts)) for status in statuses]})


@routes.get(_SITE)
async def site(request: web.Request) -> web.Response:
    return await _described(request, await _requested(request))


@routes.get(f"{_SITE}/runs")
async def runs(request: web.Request) -> web.Response:
    return json_response({"runs": [_shown(request, run_to_json(run)) for run in (await _requested(request)).runs]})


@routes.post(f"{_SITE}/crawl")
async def crawl(request: web.Request) -> web.Response:
    status = await _requested(request)
    if not status.enabled:
        raise web.HTTPConflict(text="This site is switched off. Switch it on with `frontlist sites enable`.")
    if status.site.error:
        raise web.HTTPConflict(text=f"Its config is invalid. {status.site.error}")
    await asyncio.to_thread(request.app[CATALOGUE].request_crawl, status.site)
    response = await _described(request, await _requested(request))
    response.set_status(202)
    response.headers["Location"] = f"/api/v1/sites/{quote(status.site.id, safe='', errors='replace')}"
    return response


@routes.get(f"{_SITE}/records")
async def records(request: web.Request) -> web.StreamResponse:
    """An imported file has records too, although it is no site."""
    catalogue, source = request.app[CATALOGUE], request.match_info["site"]
    search = Search(parse_query(request.query.get("q", "")), {"site": [source]}, "newest", limit=None, facets=False)
    if source not in await asyncio.to_thread(catalogue.listing_counts):
        await _requested(request)
    books = await asyncio.to_thread(catalogue.index.finder.stream, search)
    listings = (listing for book in books for listing in book.listings if listing.source == source)
    return await download(request, write_books(map(listing_element, listings)), None, FORMATS["xml"].media_type)


async def _requested(request: web.Request) -> SiteHealth:
    for status in await asyncio.to_thread(request.app[CATALOGUE].health):
        if status.site.id == request.match_info["site"]:
            return status
    raise web.HTTPNotFound(text="There is no such site. /api/v1/sites lists them.")


async def _described(request: web.Request, status: SiteHealth) -> web.Response:
    counts = await asyncio.to_thread(request.app[CATALOGUE].listing_counts)
    return json_response(_shown(request, site_to_json(status, counts)))


def _shown(request: web.Request, facts: dict[str, Any]) -> dict[str, Any]:
    return facts if is_operator(request) else _for_visitors(facts)


def _for_visitors(facts: dict[str, Any]) -> dict[str, Any]:
    """Errors and warnings name the operator's files and addresses, so a visitor learns only that there are some."""
    shown = {name: _for_visitors(value) if isinstance(value, dict) else value for name, value in facts.items()}
    return shown | {"error": facts["error"] and _WITHHELD} | ({"warnings": []} if "warnings" in facts else {})
