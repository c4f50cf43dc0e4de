"""The operator's saved searches and notification addresses."""

import asyncio

from aiohttp import web

from web.context import CATALOGUE
from web.rendering import render
from web.search_state import SearchState, number_in
from web.trust import require_operator
from web.way_back import way_back
from wrappers.errors import InputError

routes = web.RouteTableDef()

_SEARCH = r"/following/{id:[0-9]{1,18}}"
_ADDRESS = r"/following/addresses/{id:[0-9]{1,18}}"
_PREVIEWED = 24  # books, of which the page shows a shelf of works


@routes.get("/following")
async def page(request: web.Request) -> web.Response:
    require_operator(request)
    return await asyncio.to_thread(_page, request)


@routes.post("/following")
async def follow(request: web.Request) -> web.Response:
    state = SearchState.of(request)
    await asyncio.to_thread(request.app[CATALOGUE].desk.following.follow, state.text, state.filters)
    raise web.HTTPSeeOther(state.url)


@routes.post(_SEARCH)
async def change(request: web.Request) -> web.Response:
    form, number = await request.post(), int(request.match_info["id"])
    name, every = (str(form[key]) if key in form else None for key in ("name", "digest"))
    await asyncio.to_thread(request.app[CATALOGUE].desk.following.change, number, name, every)
    raise web.HTTPSeeOther(f"/following#search-{number}")


@routes.post(f"{_SEARCH}/read")
async def read(request: web.Request) -> web.Response:
    form, number = await request.post(), int(request.match_info["id"])
    bookmark = number_in(form.get("bookmark", ""), "bookmark", low=0)
    await asyncio.to_thread(request.app[CATALOGUE].desk.following.mark_read, number, bookmark)
    raise web.HTTPSeeOther(way_back(form.get("back"), "/following"))


@routes.post(f"{_SEARCH}/remove")
async def remove(request: web.Request) -> web.Response:
    await asyncio.to_thread(request.app[CATALOGUE].desk.following.remove, int(request.match_info["id"]))
    raise web.HTTPSeeOther("/following")


@routes.post("/following/addresses")
async def add_address(request: web.Request) -> web.Response:
    secret = str((await request.post()).get("address", ""))
    try:
        await asyncio.to_thread(request.app[CATALOGUE].desk.notices.add_address, secret)
    except InputError as error:
        return await asyncio.to_thread(_page, request, status=400, refusal=str(error))
    raise web.HTTPSeeOther("/following#addresses")


@routes.post(f"{_ADDRESS}/test")
async def test_address(request: web.Request) -> web.Response:
    number = int(request.match_info["id"])
    taken = await asyncio.to_thread(request.app[CATALOGUE].desk.notices.test_address, number)
    return await asyncio.to_thread(_page, request, tested={number: taken})


@routes.post(f"{_ADDRESS}/remove")
async def remove_address(request: web.Request) -> web.Response:
    await asyncio.to_thread(request.app[CATALOGUE].desk.notices.remove_address, int(request.match_info["id"]))
    raise web.HTTPSeeOther("/following#addresses")


def _page(
    request: web.Request, status: int = 200, refusal: str = "", tested: dict[int, bool] | None = None
) -> web.Response:
    desk = request.app[CATALOGUE].desk
    bookmark, counts = desk.following.bookmark(), desk.following.unread_counts()
    return render(
        request,
        "following.html",
        status,
        searches=sorted(desk.following.searches(), key=lambda saved: saved.id not in counts),
        counts=counts,
        previews={number: desk.following.unread(number, _PREVIEWED) for number in counts},
        bookmark=bookmark,
        addresses=desk.notices.addresses(),
        refusal=refusal,
        tested=tested or {},
    )
