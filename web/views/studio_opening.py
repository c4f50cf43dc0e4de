"""The ways into the studio: pasting an address, and editing a site."""

from aiohttp import web

from web.context import CATALOGUE, STUDIO
from web.language import gettext as _
from web.rendering import render
from web.studio_words import explained
from web.trust import TRUST, require_operator
from wrappers.errors import FrontlistError, InputError

routes = web.RouteTableDef()


@routes.get("/sites/new")
async def ask(request: web.Request) -> web.Response:
    require_operator(request)
    return _question(request, request.query.get("url", ""))


@routes.post("/sites/new")
async def open_address(request: web.Request) -> web.Response:
    form = await request.post()
    pasted = str(form.get("url", ""))
    try:
        sitting = await request.app[STUDIO].open_address(pasted, guess="blank" not in form)
    except FrontlistError as error:
        return _question(request, pasted, 400, explained(error))
    raise web.HTTPSeeOther(f"/studio/{sitting.key}")


@routes.get("/sites/{id}/edit", allow_head=False)
async def open_site(request: web.Request) -> web.Response:
    require_operator(request)
    site = request.app[CATALOGUE].sites.all().get(request.match_info["id"])
    if site is None:
        raise web.HTTPNotFound(text=_("There is no such site."))
    status, problem = 200, ""
    # Opening fetches the publisher's page, which another site's page must not be able to set off.
    if request.headers.get("Sec-Fetch-Site") not in ("cross-site", "same-site"):
        try:
            sitting = await request.app[STUDIO].open_site(site, with_proposal=bool(request.query.get("proposal")))
        except InputError as error:
            status, problem = 400, site.error or explained(error)
        except FrontlistError as error:
            status, problem = 503, explained(error)
        else:
            raise web.HTTPSeeOther(f"/studio/{sitting.key}")
    return render(request, "studio_closed.html", status, site=site, problem=problem, again=request.rel_url)


def _question(request: web.Request, pasted: str, status: int = 200, problem: str = "") -> web.Response:
    example = next((url for url in request.app[TRUST].own_sites[:1] if not request.app[STUDIO].site_at([url])), None)
    return render(request, "studio_new.html", status, pasted=pasted[:2000], problem=problem, example=example)
