"""An open draft: its page, the frame in that, and each change. Every change is a form that leads back to the page."""

import asyncio
import re
from collections.abc import Mapping
from urllib.parse import quote, urlencode

from aiohttp import web

from mediator.studio import Sitting
from web.context import STUDIO
from web.language import gettext as _
from web.rendering import render
from web.search_state import whole_number
from web.studio_table import table_of
from web.studio_words import explained, field_labels, label
from web.trust import require_operator
from wrappers.errors import FrontlistError
from wrappers.studio.draft import Draft
from wrappers.studio.inert import POLICY, inert_html, picture_address
from wrappers.studio.marks import Mark, RefusedError, Sheet

routes = web.RouteTableDef()

_DRAFT = "/studio/{key:[0-9a-f]+}"
_NAME = re.compile(r"[^\W\d_]\w{0,39}")
_NO_PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" style="background: #8883"/>'
_INERT = {"Content-Security-Policy": "sandbox; default-src 'none'", "Cache-Control": "private, max-age=3600"}


@routes.get(_DRAFT)
async def page(request: web.Request) -> web.Response:
    return await _page(request, *_requested(request))


@routes.get(_DRAFT + "/frame")
async def frame(request: web.Request) -> web.Response:
    sitting, sheet = _requested(request)
    if not sheet.is_clickable:
        raise web.HTTPNotFound
    html = await asyncio.to_thread(inert_html, sheet, sitting.draft.styles)
    headers = {"Content-Security-Policy": POLICY}
    return web.Response(body=html.encode(errors="replace"), content_type="text/html", charset="utf-8", headers=headers)


@routes.get(_DRAFT + "/pictures/{number:[0-9]{1,6}}")
async def picture(request: web.Request) -> web.Response:
    """By the number of its element, so that only what the page itself shows can be asked for."""
    sitting, sheet = _requested(request)
    address = picture_address(sheet, int(request.match_info["number"]))
    reply = await sitting.draft.visits.picture(address, sheet.page) if address else None
    if reply is None:
        return web.Response(body=_NO_PICTURE, content_type="image/svg+xml", headers=_INERT)
    # Browsers tell the other kinds of picture by their bytes.
    kind = "image/svg+xml" if "svg" in reply.content_type else "image/png"
    return web.Response(body=reply.body, content_type=kind, headers=_INERT)


@routes.post(_DRAFT + "/{action:mark|none|paging|reject|remove|clear|reader|undo|next|book|save}")
async def change(request: web.Request) -> web.Response:
    sitting, sheet = _requested(request)
    form = {name: value for name, value in (await request.post()).items() if isinstance(value, str)}
    action, draft = request.match_info["action"], sitting.draft
    try:
        async with draft.lock:
            if action == "save":
                _requested(request)  # a second click may have waited for the first
                site = await asyncio.to_thread(request.app[STUDIO].save, sitting, form.get("name", ""))
                raise web.HTTPSeeOther(f"/sites/{quote(site.id, safe='')}")
            if action in ("next", "book"):
                sheet = await (draft.following(sheet) if action == "next" else draft.first_book())
            else:
                await asyncio.to_thread(_apply, action, form, draft, sheet)
    except FrontlistError as error:
        return await _page(request, sitting, sheet, 400, explained(error))
    marked = {"marked": "/".join(_path(form))} if action == "mark" else {"marked": "/"} if action == "paging" else {}
    raise web.HTTPSeeOther(f"/studio/{sitting.key}?{urlencode({'page': draft.sheets.index(sheet), **marked})}")


def _apply(action: str, form: Mapping[str, str], draft: Draft, sheet: Sheet) -> None:
    if action == "undo":
        draft.undo()
    elif action == "reject":
        rows = draft.preview(sheet).rows if sheet.part == "list" else []
        draft.reject(sheet, rows[_index(form, "row", len(rows))])
    elif action == "clear":
        draft.clear(sheet.part)
    elif action == "reader":
        draft.leave_books_to_reader()
    elif action == "remove":
        draft.remove_field(sheet.part, tuple(form.get("field", "").split("/")))
    else:
        number = _index(form, "element", len(sheet.elements) if sheet.is_clickable else 0)
        if action == "paging":
            draft.mark_next_link(Mark(sheet, number, ("link",)))
        elif action == "none":
            draft.mark(Mark(sheet, number, _path(form), claim="none"))
        else:
            draft.mark(Mark(sheet, number, _path(form), form.get("text", "")[:5000] or None), adds="adds" in form)


def _path(form: Mapping[str, str]) -> tuple[str, ...]:
    """A name may be typed as its label is shown."""
    by_label = {words.casefold(): name for name, words in field_labels().items()}
    typed = [" ".join(name.split()) for name in form.get("field", "").split("/")]
    names = tuple(by_label.get(name.casefold(), re.sub("[ -]", "_", name)) for name in typed)
    if len(names) > 3 or not all(map(_NAME.fullmatch, names)):
        raise RefusedError("field-name")
    return names


def _index(form: Mapping[str, str], name: str, count: int) -> int:
    if not (re.fullmatch("[0-9]{1,6}", text := form.get(name, "")) and int(text) < count):
        raise web.HTTPBadRequest(text=_("That is not on this page. Reload it, and try again."))
    return int(text)


def _requested(request: web.Request) -> tuple[Sitting, Sheet]:
    require_operator(request)
    sitting = request.app[STUDIO].sitting(request.match_info["key"])
    if sitting is None:
        raise web.HTTPNotFound(
            text=_("This draft has been saved or closed. Open the site, or paste its address again.")
        )
    return sitting, sitting.draft.sheets[whole_number(request, "page", 0, 0, len(sitting.draft.sheets) - 1)]


async def _page(
    request: web.Request, sitting: Sitting, sheet: Sheet, status: int = 200, problem: str = ""
) -> web.Response:
    async with sitting.draft.lock:
        table = await asyncio.to_thread(table_of, sitting.draft, sheet)
    return render(
        request,
        "studio.html",
        status,
        sitting=sitting,
        draft=sitting.draft,
        sheet=sheet,
        table=table,
        problem=problem or table.failure,
        lost=list(map(label, sitting.draft.step.lost)) if "marked" in request.query else [],
        marked=request.query.get("marked"),
        twin=None if sitting.site else request.app[STUDIO].site_at(sitting.draft.config.books.request.urls),
        labels=field_labels(),
    )
