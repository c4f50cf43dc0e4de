"""Each site's health, and what the operator does about it."""

import asyncio
from typing import Any

from aiohttp import web
from yarl import URL

from mediator.sites import Site
from mediator.versions import diff
from web import site_display
from web.context import CATALOGUE
from web.language import gettext as _
from web.rendering import render
from web.trust import require_operator
from web.views.demo import REDESIGNS
from wrappers.errors import InputError
from wrappers.files import read_file

routes = web.RouteTableDef()


@routes.get("/sites")
async def overview(request: web.Request) -> web.Response:
    catalogue = request.app[CATALOGUE]

    def page() -> web.Response:
        statuses = catalogue.health()
        reports = [catalogue.oversight.report(status) for status in statuses if not status.offered]
        doubts, folder = catalogue.corrections.doubt_count(), catalogue.home.configs
        return _render(request, "sites.html", statuses=statuses, reports=reports, doubts=doubts, folder=folder)

    return await asyncio.to_thread(page)


@routes.get("/sites/{id}")
async def one_site(request: web.Request) -> web.Response:
    require_operator(request)
    catalogue, site = request.app[CATALOGUE], _site(request)

    def page() -> web.Response:
        report = catalogue.oversight.report(catalogue.health_of(site))
        proposed = diff(read_file(site.path), report.proposal.xml) if report.proposal else []
        return _render(request, "site.html", report=report, proposed=proposed, diff=diff)

    return await asyncio.to_thread(page)


@routes.get("/sites/{id}/held")
async def held_pages(request: web.Request) -> web.Response:
    require_operator(request)
    oversight, site = request.app[CATALOGUE].oversight, _site(request)
    pages = await asyncio.to_thread(
        lambda: [(p, oversight.before_and_now(site, p)) for p in oversight.held_pages(site)]
    )
    return _render(request, "held.html", site=site, pages=pages)


@routes.get(r"/sites/{id}/held/{number:[0-9]{1,15}}")
async def held_source(request: web.Request) -> web.Response:
    require_operator(request)
    source = request.app[CATALOGUE].oversight.held_source(_site(request), int(request.match_info["number"]))
    if source is None:
        raise web.HTTPNotFound(text=_("This page is no longer held."))
    return web.Response(text=source, content_type="text/plain")


@routes.post("/sites/{switch:enable|disable}")
async def switch(request: web.Request) -> web.Response:
    catalogue = request.app[CATALOGUE]
    names = tuple(map(str, (await request.post()).getall("site", ())))
    if not names:
        raise InputError(_("No publisher is ticked"), remedy=_("Go back and tick at least one."))
    for site in catalogue.sites.named(names):
        await asyncio.to_thread(catalogue.set_enabled, site, request.match_info["switch"] == "enable")
    raise web.HTTPSeeOther("/sites")


@routes.post("/sites/{id}/crawl")
async def crawl_now(request: web.Request) -> web.Response:
    site = _site(request)
    await asyncio.to_thread(request.app[CATALOGUE].request_crawl, site)
    from_overview = request.query.get("from") == "sites"
    raise web.HTTPSeeOther(URL("/sites").with_fragment(f"site-{site.id}") if from_overview else site_display.url(site))


@routes.post("/sites/{id}/held")
async def accept_held(request: web.Request) -> web.Response:
    site = _site(request)
    await asyncio.to_thread(request.app[CATALOGUE].oversight.accept, site)
    raise web.HTTPSeeOther(site_display.url(site))


@routes.post("/sites/{id}/proposal")
async def apply_proposal(request: web.Request) -> web.Response:
    site = _site(request)
    await asyncio.to_thread(request.app[CATALOGUE].versions.apply_proposal, site)
    raise web.HTTPSeeOther(site_display.url(site))


@routes.post(r"/sites/{id}/versions/{number:[0-9]{1,15}}")
async def roll_back(request: web.Request) -> web.Response:
    site = _site(request)
    await asyncio.to_thread(request.app[CATALOGUE].versions.roll_back, site, int(request.match_info["number"]))
    raise web.HTTPSeeOther(site_display.url(site))


def _site(request: web.Request) -> Site:
    site = request.app[CATALOGUE].sites.all().get(request.match_info["id"])
    if site is None:
        raise web.HTTPNotFound(text=_("There is no such site."))
    return site


def _render(request: web.Request, template: str, **values: Any) -> web.Response:
    counts, redesigns = request.app[CATALOGUE].listing_counts(), request.app.get(REDESIGNS, {})
    return render(request, template, counts=counts, redesigns=redesigns, site_display=site_display, **values)
