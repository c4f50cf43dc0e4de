"""Whom the server answers, who may change things, and what a page may do in the browser."""

from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, IPv6Network, ip_address
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from web.admin import Admin
from web.language import gettext as _
from web.rate_limit import RateLimit

PASS_COOKIE = "frontlist_admin"
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_READING = ("GET", "HEAD", "OPTIONS")
_OPEN_TO_ALL = ("/login", "/logout")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


@dataclass(frozen=True, slots=True)
class Trust:
    host: str = "127.0.0.1"
    public_url: URL | None = None
    own_sites: tuple[str, ...] = ()  # the demo's, which may be pasted although private. The first is offered
    guesses: RateLimit = field(default_factory=lambda: RateLimit(each=5, everyone=30))
    live_searches: RateLimit = field(default_factory=lambda: RateLimit(each=10, everyone=60))

    @property
    def exposed(self) -> bool:
        return self.host not in _LOOPBACK or self.public_url is not None

    def answers_to(self, name: str | None) -> bool:
        """A foreign name on a loopback server is another site's page, calling us through its own DNS."""
        if self.public_url is not None:
            return name in (*_LOOPBACK, self.host, self.public_url.host)
        return self.exposed or name in _LOOPBACK


TRUST = web.AppKey("trust", Trust)
ADMIN = web.AppKey("admin", Admin)
_GAVE_PASSWORD = web.RequestKey("gave_password", bool)


@web.middleware
async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    trust = request.app[TRUST]
    if not trust.answers_to(_host_name(request)):
        raise web.HTTPForbidden(text=_("This server does not answer to that name. Start it with --public-url."))
    is_change = request.method not in _READING and request.match_info.http_exception is None
    if is_change and _is_cross_site(request):
        raise web.HTTPForbidden(text=_("Another site may not make changes here."))
    scheme, _space, credentials = request.headers.get("Authorization", "").partition(" ")
    if trust.exposed and scheme.lower() == "bearer":
        request[_GAVE_PASSWORD] = await is_the_password(request, credentials)
    if is_change and request.path not in _OPEN_TO_ALL:
        require_operator(request)
    if _is_live_search(request) and not is_operator(request):
        _take_turn(request, trust.live_searches, _("The publishers have been asked often. Try again in a minute."))
    return await handler(request)


def is_operator(request: web.Request) -> bool:
    if not request.app[TRUST].exposed or request.get(_GAVE_PASSWORD):
        return True
    return PASS_COOKIE in request.cookies and request.app[ADMIN].accepts_pass(request.cookies[PASS_COOKIE])


def require_operator(request: web.Request) -> None:
    """For pages that show the operator's own lists. Changes need no such call: `guard` sees to them all."""
    if is_operator(request):
        return
    lack = None if request.app[ADMIN].has_password else how_to_set_a_password()
    if request.path.startswith("/api/"):
        advice = lack or _("Send the admin password in the header “Authorization: Bearer PASSWORD”.")
        raise web.HTTPUnauthorized(text=advice, headers={"WWW-Authenticate": 'Bearer realm="Frontlist"'})
    if lack or request.method not in _READING:
        raise web.HTTPForbidden(text=lack or _("Only the admin may make changes. Log in, and try again."))
    raise web.HTTPSeeOther(f"/login?{urlencode({'next': request.raw_path})}")


def how_to_set_a_password() -> str:
    return _(
        "This server is open to others and has no admin password, so nothing can be changed here. "
        "Set one on the server with “frontlist password”, or in FRONTLIST_ADMIN_PASSWORD."
    )


async def is_the_password(request: web.Request, attempt: str) -> bool:
    """The turn is taken before the check, so that guesses sent side by side all count."""
    admin, guesses = request.app[ADMIN], request.app[TRUST].guesses
    if not admin.has_password:
        return False
    _take_turn(request, guesses, _("Too many wrong passwords. Try again in a minute."))
    if is_right := await admin.accepts_password(attempt):
        guesses.give_back(_visitor(request))
    return is_right


async def add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if PASS_COOKIE in request.cookies and not request.path.startswith("/static/"):
        response.headers.setdefault("Cache-Control", "private, no-cache")  # a proxy must not show it to others


def _take_turn(request: web.Request, limit: RateLimit, refusal: str) -> None:
    if seconds := limit.take_turn(_visitor(request)):
        raise web.HTTPTooManyRequests(text=refusal, headers={"Retry-After": str(seconds)})


def _visitor(request: web.Request) -> str:
    """The peer, or whom the operator's reverse proxy speaks for. One IPv6 customer has a whole /64."""
    with suppress(ValueError):
        address = ip_address(request.remote or "")
        forwarded = request.headers.getall("X-Forwarded-For", ())
        if forwarded and request.app[TRUST].public_url and not address.is_global:
            address = ip_address(forwarded[-1].rpartition(",")[2].strip())
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return str(address)
    return request.remote or ""


def _is_live_search(request: web.Request) -> bool:
    return request.path.endswith("/live") or bool(request.query.get("live"))


def _host_name(request: web.Request) -> str | None:
    try:
        return URL(f"//{request.host}").host
    except ValueError:
        return None


def _is_cross_site(request: web.Request) -> bool:
    """Browsers always send one of these headers with a form; other clients cannot be tricked into sending one."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin, public_url = request.headers.get("Origin"), request.app[TRUST].public_url
    if origin is None or (public_url and origin == str(public_url.origin())):
        return False
    return origin.partition("://")[2] != request.host
