"""Expected failures as pages, or as problem+json in the API."""

from http import HTTPStatus

from aiohttp import web
from aiohttp.typedefs import Handler

from mediator.search.index import IndexUnusableError
from web.rendering import render
from wrappers.errors import FrontlistError, InputError


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPError as error:
        own_words = error.text if error.text != f"{error.status}: {error.reason}" else None
        response = _explanation(request, error.status, own_words or HTTPStatus(error.status).description + ".")
        response.headers.update(
            {name: error.headers[name] for name in ("Allow", "Retry-After") if name in error.headers}
        )
        return response
    except InputError as error:
        return _explanation(request, 400, str(error))
    except IndexUnusableError:
        return _explanation(request, 503, "The search index is being rebuilt. Try again in a moment.")
    except FrontlistError as error:
        return _explanation(request, 503, f"{error.cause}. {error.remedy or ''}")


def _explanation(request: web.Request, status: int, detail: str) -> web.Response:
    title = HTTPStatus(status).phrase
    if request.path.startswith("/api/"):
        problem = {"type": "about:blank", "title": title, "status": status, "detail": detail}
        return web.json_response(problem, status=status, content_type="application/problem+json")
    return render(request, "error.html", status=status, heading=title, detail=detail)
