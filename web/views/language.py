"""The switch between languages."""

from aiohttp import web
from yarl import URL

from web.language import COOKIE, LANGUAGES
from web.way_back import way_back

routes = web.RouteTableDef()

_A_YEAR = 365 * 24 * 60 * 60


@routes.get(f"/language/{{language:{'|'.join(LANGUAGES)}}}")
async def switch(request: web.Request) -> web.Response:
    back = await _readable(request, URL(way_back(request.query.get("back"), "/"), encoded=True))
    response = web.Response(status=303, headers={"Location": way_back(str(back), "/"), "Cache-Control": "no-store"})
    response.set_cookie(COOKIE, request.match_info["language"], max_age=_A_YEAR, httponly=True, samesite="Lax")
    return response


async def _readable(request: web.Request, address: URL) -> URL:
    """A page that answered a form may stand at an address that takes only forms. The form's own page is above it."""

    async def refusal(url: URL) -> web.HTTPException | None:
        return (await request.app.router.resolve(request.clone(rel_url=url))).http_exception

    if isinstance(await refusal(address), web.HTTPMethodNotAllowed):
        while address.path != "/" and await refusal(address):
            address = address.with_path(address.raw_path.rpartition("/")[0] or "/", encoded=True, keep_query=True)
    return address
