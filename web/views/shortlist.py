"""Marking books, and the shortlist as a page and as an order."""

import asyncio

from aiohttp import web

from mediator.export.formats import FORMATS
from mediator.selection import order
from mediator.selection.marks import MOST_COPIES
from web.context import CATALOGUE
from web.download import download
from web.language import gettext as _
from web.lists import sifting
from web.rendering import render, today
from web.search_state import number_in, one_of
from web.trust import require_operator
from web.way_back import way_back

routes = web.RouteTableDef()


@routes.post("/marks")
async def mark(request: web.Request) -> web.Response:
    form = await request.post()
    ids, state = [number_in(book, "book") for book in form.getall("book", ())], str(form.get("mark", ""))
    await asyncio.to_thread(request.app[CATALOGUE].desk.marks.put, ids, state or None)
    raise web.HTTPSeeOther(way_back(form.get("back"), "/shortlist"))


@routes.get("/shortlist")
async def page(request: web.Request) -> web.Response:
    require_operator(request)
    return await asyncio.to_thread(_page, request)


@routes.post(r"/shortlist/{id:[0-9]{1,18}}")
async def amend(request: web.Request) -> web.Response:
    form, book = await request.post(), int(request.match_info["id"])
    amendment = order.Amendment(
        book,
        copies=number_in(form["copies"], "copies", high=MOST_COPIES) if "copies" in form else None,
        note=str(form["note"]) if "note" in form else None,
        other_format=number_in(form["format"], "format") if "format" in form else None,
    )
    await asyncio.to_thread(request.app[CATALOGUE].desk.marks.amend, [amendment])
    raise web.HTTPSeeOther(f"/shortlist#book-{amendment.other_format or book}")


@routes.get("/shortlist/export")
async def export(request: web.Request) -> web.StreamResponse:
    require_operator(request)
    catalogue, name, day = request.app[CATALOGUE], one_of(request, "format", tuple(FORMATS)) or "xlsx", today(request)
    lines = await asyncio.to_thread(catalogue.desk.marks.shortlist)
    site_names = {site.id: site.name for site in catalogue.sites.all().values()}
    chunks = order.write(lines, name, day, site_names, _header())
    return await download(request, chunks, f"order-{day}.{FORMATS[name].extension}", FORMATS[name].media_type)


def _page(request: web.Request) -> web.Response:
    marks = request.app[CATALOGUE].desk.marks
    lines = marks.shortlist()
    return render(
        request,
        "shortlist.html",
        lines=lines,
        totals=order.totals(lines),
        sift=sifting(request, [line.formats for line in lines], "/shortlist"),
        others={state: len(marks.books(state)) for state in ("ordered", "dismissed")},
        formats=FORMATS,
    )


def _header() -> tuple[str, ...]:
    """`order.HEADER` in the visitor's language."""
    return (
        *(_("Order date"), _("ISBN"), _("Title"), _("Author"), _("Publisher"), _("Published"), _("Format")),
        *(_("Copies"), _("Price"), _("Currency"), _("Total"), _("Site"), _("Link"), _("Note")),
    )
