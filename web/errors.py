"""Failures as pages, or as problem+json (RFC 9457) in the API."""

import json
import logging
from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from mediator.search.index import IndexUnusableError
from web.language import FOR_PROGRAMS
from web.language import gettext as _
from web.rendering import render
from wrappers.errors import FrontlistError, InputError

log = logging.getLogger(__name__)

_KEPT_HEADERS = ("Allow", "Retry-After", "WWW-Authenticate")


def json_response(data: object, status: int = 200, content_type: str = "application/json") -> web.Response:
    body = json.dumps(data, ensure_ascii=False).encode(errors="replace")  # a raw URL may hold half a character
    return web.Response(body=body, status=status, content_type=content_type, charset="utf-8")


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPError as error:
        own_words = error.text if error.text != f"{error.status}: {error.reason}" else None
        response = _explanation(request, error.status, own_words or _usual_words(error.status)[1])
        response.headers.update({name: error.headers[name] for name in _KEPT_HEADERS if name in error.headers})
        return response
    except web.HTTPException:
        raise  # a redirect
    except Exception as error:
        if request.writer.output_size or request.transport is None:
            raise  # the connection is then cut, so that half an answer cannot pass for a whole one
        return _explanation(request, *_status_and_detail(error))


def _status_and_detail(error: Exception) -> tuple[int, str]:
    match error:
        case InputError():
            return 400, str(error)
        case IndexUnusableError():
            return 503, _("The search index is being rebuilt. Try again in a moment.")
        case FrontlistError():
            return 503, f"{error.cause}. {error.remedy or ''}".rstrip()
    log.error("A request failed", exc_info=error)
    return 500, _usual_words(500)[1]


def _usual_words(status: int) -> tuple[str, str]:
    """A heading, and what to say where the failure has no words of its own."""
    words = {
        400: (_("Bad Request"), _("The request could not be understood.")),
        403: (_("Forbidden"), _("You may not do that here.")),
        404: (_("Not Found"), _("There is nothing at this address.")),
        405: (_("Method Not Allowed"), _("This address does not take that kind of request.")),
        409: (_("Conflict"), _("That cannot be done at present.")),
        413: (_("Too Large"), _("What was sent is too large.")),
        429: (_("Too Many Requests"), _("Try again in a minute.")),
        500: (_("Server Error"), _("This is a fault in Frontlist. The server's log has the details.")),
        503: (_("Service Unavailable"), _("Try again in a moment.")),
    }
    return words.get(status) or (HTTPStatus(status).phrase, f"{HTTPStatus(status).description}.")


def _explanation(request: web.Request, status: int, detail: str) -> web.Response:
    if request.path.startswith(FOR_PROGRAMS):
        problem = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail}
        return json_response(problem, status, "application/problem+json")
    # A refused visitor may not see the lists, and after a fault the database may not be there to ask.
    with_lists = status != 403 and status < 500
    return render(request, "error.html", status, with_lists=with_lists, heading=_usual_words(status)[0], detail=detail)
