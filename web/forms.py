"""Reading a form before its view does, so that a garbled one is the sender's fault and not ours."""

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

# aiohttp has no one error for a bad body: an unknown charset is a LookupError, a nameless part an AssertionError.
GARBLED = (ValueError, LookupError, RuntimeError, AssertionError, HttpProcessingError, web.RequestPayloadError)
_STREAMED = ("/holdings",)


@web.middleware
async def read_form(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.method == "POST" and request.path not in _STREAMED and request.match_info.http_exception is None:
        try:
            form = await request.post()
            "".join(value for value in form.values() if isinstance(value, str)).encode()  # half a character fails
        except GARBLED as error:
            raise web.HTTPBadRequest from error
    return await handler(request)
