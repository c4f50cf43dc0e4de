"""Logging in as the admin, and out again."""

from aiohttp import web

from web.admin import PASS_SECONDS
from web.language import gettext as _
from web.rendering import render
from web.trust import ADMIN, PASS_COOKIE, TRUST, how_to_set_a_password, is_operator, is_the_password
from web.way_back import way_back

routes = web.RouteTableDef()


@routes.get("/login")
async def form(request: web.Request) -> web.Response:
    onward = way_back(request.query.get("next"), "/")
    if is_operator(request):
        raise web.HTTPSeeOther(onward)
    return _form(request, onward)


@routes.get("/logout")
async def farewell(request: web.Request) -> web.Response:
    if not (request.app[TRUST].exposed and is_operator(request)):
        raise web.HTTPSeeOther("/")
    return render(request, "logout.html")


@routes.post("/login")
async def log_in(request: web.Request) -> web.Response:
    sent = await request.post()
    onward = way_back(sent.get("next"), "/")
    if not await is_the_password(request, str(sent.get("password", ""))):
        return _form(request, onward, 403, _("That is not the admin password."))
    public_url = request.app[TRUST].public_url
    is_https = public_url.scheme == "https" if public_url else request.headers.get("X-Forwarded-Proto") == "https"
    response = web.Response(status=303, headers={"Location": onward})
    response.set_cookie(
        PASS_COOKIE, request.app[ADMIN].new_pass(), max_age=PASS_SECONDS, httponly=True, samesite="Lax", secure=is_https
    )
    return response


@routes.post("/logout")
async def log_out(request: web.Request) -> web.Response:
    request.app[ADMIN].withdraw(request.cookies.get(PASS_COOKIE, ""))
    response = web.Response(status=303, headers={"Location": "/"})
    response.del_cookie(PASS_COOKIE)
    return response


def _form(request: web.Request, onward: str, status: int = 200, problem: str = "") -> web.Response:
    lack = "" if request.app[ADMIN].has_password else how_to_set_a_password()
    return render(request, "login.html", status=status, onward=onward, problem=problem, lack=lack)
