"""Uploading what the library owns."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import BodyPartReader, web

from mediator.selection.holdings import MOST_RECORDS, HoldingsReport
from mediator.selection.holdings_file import read_holdings
from web.context import CATALOGUE
from web.forms import GARBLED
from web.language import gettext as _
from web.rendering import render
from web.trust import require_operator
from wrappers.errors import InputError
from wrappers.limits import LIMITS, MEGABYTE
from wrappers.schema.text import clean

routes = web.RouteTableDef()

_MEGABYTES = LIMITS.import_bytes // MEGABYTE
_ENCODINGS = {"gb18030": "GBK", "big5": "Big5", "cp932": "Shift JIS", "cp1252": "Windows-1252"}


@routes.get("/holdings")
async def page(request: web.Request) -> web.Response:
    require_operator(request)
    return await asyncio.to_thread(_page, request)


@routes.post("/holdings")
async def upload(request: web.Request) -> web.Response:
    with TemporaryDirectory(prefix="frontlist-", ignore_cleanup_errors=True) as folder:
        path, name = Path(folder, "holdings"), ""
        try:
            name, encoding = await _receive(request, path)
            records = read_holdings(path, encoding)
            report = await asyncio.to_thread(request.app[CATALOGUE].desk.holdings.take_in, records, name)
        except InputError as error:
            return await asyncio.to_thread(_page, request, refusal=str(error).replace(str(path), name))
    return await asyncio.to_thread(_page, request, report)


@routes.post("/holdings/remove")
async def remove(request: web.Request) -> web.Response:
    name = str((await request.post()).get("name", ""))
    await asyncio.to_thread(request.app[CATALOGUE].desk.holdings.remove, name)
    raise web.HTTPSeeOther("/holdings")


async def _receive(request: web.Request, path: Path) -> tuple[str, str | None]:
    """Streams the file to disk. Gives its name, and the encoding if one was chosen."""
    name, encoding = "", ""
    _check_size((request.content_length or 0) - MEGABYTE)  # less room for the rest of the form
    if request.content_type == "multipart/form-data":
        try:
            async for part in await request.multipart():
                if isinstance(part, BodyPartReader) and part.name == "encoding":
                    encoding = await part.text()
                elif isinstance(part, BodyPartReader) and part.filename:
                    name = clean(part.filename)
                    await _save(part, path)
        except GARBLED as error:
            raise InputError(_("The file did not arrive whole"), remedy=_("Send it again.")) from error
    if not name:
        raise InputError(_("No file came"), remedy=_("Choose one, and send it again."))
    return name, encoding if encoding in _ENCODINGS else None


async def _save(part: BodyPartReader, path: Path) -> None:
    with await asyncio.to_thread(path.open, "wb") as file:
        while not part.at_eof():
            file.write(await part.read_chunk(MEGABYTE))
            _check_size(file.tell())


def _check_size(size: int) -> None:
    if size > LIMITS.import_bytes:
        raise InputError(_("The file is larger than %(size)s MB") % {"size": _MEGABYTES}, remedy=_("Split it."))


def _page(request: web.Request, report: HoldingsReport | None = None, refusal: str = "") -> web.Response:
    holdings = request.app[CATALOGUE].desk.holdings
    return render(
        request,
        "holdings.html",
        400 if refusal else 200,
        held=holdings.lists(),
        owned=holdings.owned_count(),
        report=report,
        refusal=refusal,
        encodings=_ENCODINGS,
        most_megabytes=_MEGABYTES,
        most_records=MOST_RECORDS,
    )
