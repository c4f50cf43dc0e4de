"""Whom the server answers, who may change things, and what a page may do in the browser."""

from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True, slots=True)
class Trust:
    host: str = "127.0.0.1"
    public_url: URL | None = None

    @property
    def exposed(self) -> bool:
        return self.host not in _LOOPBACK or self.public_url is not None

    def answers_to(self, name: str | None) -> bool:
        """A foreign name on a loopback server is another site's page, calling us through its own DNS."""
        if self.public_url is not None:
            return name in (*_LOOPBACK, self.host, self.public_url.host)
        return self.exposed or name in _LOOPBACK


TRUST = web.AppKey("trust", Trust)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    trust = request.app[TRUST]
    if not trust.answers_to(_host_name(request)):
        raise web.HTTPForbidden(text="This server does not answer to that name. Start it with --public-url.")
    if request.method not in ("GET", "HEAD", "OPTIONS") and request.match_info.http_exception is None:
        if _is_cross_site(request):
            raise web.HTTPForbidden(text="Another site may not make changes here.")
        if trust.exposed:
            raise web.HTTPForbidden(text="This server is open to others, so changes are made on the command line.")
    return await handler(request)


def is_operator(request: web.Request) -> bool:
    return not request.app[TRUST].exposed


def require_operator(request: web.Request) -> None:
    """For pages that show the operator's own lists. Changes need no such call: `guard` sees to them all."""
    if not is_operator(request):
        raise web.HTTPForbidden(text="This page is the operator's.")


async def add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def _host_name(request: web.Request) -> str | None:
    try:
        return URL(f"//{request.host}").host
    except ValueError:
        return None


def _is_cross_site(request: web.Request) -> bool:
    """Browsers always send one of these headers with a form; other clients cannot be tricked into sending one."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host
