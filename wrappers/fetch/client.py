"""The courteous client: robots.txt, pacing, redirects, retries and conditional requests."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from email.utils import mktime_tz, parsedate_tz

from yarl import URL

from wrappers.errors import FetchError, Trouble
from wrappers.fetch.addresses import AddressRule
from wrappers.fetch.browser import Renderer, render
from wrappers.fetch.cache import ReplyCache, conditions
from wrappers.fetch.echoes import Echoes
from wrappers.fetch.messages import Reply, Request
from wrappers.fetch.pacing import Pacer
from wrappers.fetch.robots import Robots
from wrappers.fetch.settings import Settings
from wrappers.fetch.transport import TRY_LATER, BrokenConnectionError, Sender, Transport
from wrappers.limits import LIMITS, Limits
from wrappers.links import resolve

_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING_FAILURES = (408, 429, 500, 502, 503, 504)
_FIRST_BACKOFF_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Manners:
    delay: float
    concurrency: int
    retries: int = 2


class Client:
    """What all sites share: each host's pace and robots.txt, and the cache."""

    def __init__(
        self,
        cache: ReplyCache | None = None,
        limits: Limits = LIMITS,
        transport: Callable[[AddressRule, str, Limits], Sender] = Transport,
        renderer: Renderer = render,
    ) -> None:
        self.transport = transport
        self.renderer = renderer
        self.settings = Settings.from_environment()
        self.cache = cache
        self.limits = limits
        self.robots = Robots()
        self.pacers: defaultdict[str | None, Pacer] = defaultdict(Pacer)

    @asynccontextmanager
    async def session(self, config_urls: Iterable[str], manners: Manners) -> AsyncIterator["Session"]:
        transport = self.transport(AddressRule(config_urls, self.settings), self.settings.user_agent, self.limits)
        try:
            yield Session(self, transport, manners)
        finally:
            await transport.close()


class Session:
    """One site's visit, with its own cookies and address rule."""

    def __init__(self, client: Client, transport: Sender, manners: Manners) -> None:
        self.client = client
        self._transport = transport
        self._manners = manners
        self._echoes = Echoes()

    async def fetch(self, request: Request) -> Reply:
        """A successful reply, or FetchError."""
        request = self._echoes.restored(request)
        try:
            reply = await self._follow(request, is_robots=False)
        except FetchError as error:
            error.where, error.cause = request.masked(request.url), request.masked(error.cause)
            raise
        return replace(reply, url=request.masked(reply.url), body=self._echoes.hidden(request, reply.body))

    async def _fetch_robots(self, url: str) -> Reply:
        return await self._follow(Request(url), is_robots=True)

    async def _follow(self, request: Request, is_robots: bool) -> Reply:
        for _ in range(self.client.limits.redirects + 1):
            url = _web_address(request.url)
            if is_robots:
                # Outside the host's queue, which may be full of requests that wait for this very answer.
                reply = await self._persist(url, request, Pacer(), 0)
            else:
                reply = await self._revalidate(url, request)
            if reply.status not in _REDIRECTS or "location" not in reply.headers:
                if reply.status >= 300:
                    raise _refusal(reply.status)
                return reply
            request = _redirected(request, url, reply)
        raise FetchError("too many redirects", remedy="Open the address in a browser.", status=reply.status)

    async def _revalidate(self, url: URL, request: Request) -> Reply:
        crawl_delay = await self.client.robots.permit(url, self._fetch_robots)
        pacer = self.client.pacers[url.host_port_subcomponent]
        if crawl_delay and pacer.unused:
            pacer.hold(crawl_delay)  # robots.txt was a request too
        cache = self.client.cache if request.body is None else None
        cached = cache.get(request) if cache else None
        asked = replace(request, headers=request.headers + conditions(cached)) if cached else request
        reply = await self._persist(url, asked, pacer, max(crawl_delay, self._manners.delay))
        if cache and cached and reply.status == 304:
            cache.confirm(request, cached, reply)
            return cached
        if cache and reply.status == 200:
            cache.put(request, reply)
        return reply

    async def _persist(self, url: URL, request: Request, pacer: Pacer, delay: float) -> Reply:
        attempt = 0
        while True:
            backoff, is_last = _FIRST_BACKOFF_SECONDS * 2**attempt, attempt == self._manners.retries
            attempt += 1
            try:
                async with pacer.turn(delay, self._manners.concurrency):
                    reply = await self._transport.send(url, request)
                    if reply.status in _PASSING_FAILURES:
                        pacer.hold(_retry_after(reply))
            except BrokenConnectionError:
                if is_last:
                    raise
            else:
                if is_last or reply.status not in _PASSING_FAILURES:
                    return reply
            await asyncio.sleep(backoff)


def _web_address(text: str) -> URL:
    try:
        url = URL(resolve("", text), encoded=True).with_fragment(None)
        if url.scheme in ("http", "https") and url.host and url.port:
            return url
    except ValueError:
        pass
    raise FetchError(f"“{text[:200]}” is not an http or https address")


def _redirected(request: Request, url: URL, reply: Reply) -> Request:
    target = resolve(str(url), reply.headers["location"])
    body = request.body if reply.status in (307, 308) else None
    headers = tuple(pair for pair in request.headers if body is not None or pair[0].lower() != "content-type")
    moved = _web_address(target)
    if moved.origin() not in (url.origin(), url.with_scheme("https").origin()):
        # The config's headers and secrets are meant for its own site.
        headers = tuple(pair for pair in headers if pair[0].lower() in ("content-type", "accept", "referer"))
        body = None if request.secrets else body
    return replace(request, url=target, headers=headers, body=body)


def _retry_after(reply: Reply) -> float:
    asked = reply.headers.get("retry-after", "").strip()[:40]
    if asked.isdecimal():
        return int(asked)
    moment = parsedate_tz(asked)
    return mktime_tz(moment) - time.time() if moment and moment[0] <= 9999 else 0


def _refusal(status: int) -> FetchError:
    trouble: Trouble | None
    if status in (401, 403, 451):
        trouble, remedy = "blocked", "It refuses this client; ask the publisher for access or for a feed."
    elif status == 429:
        trouble, remedy = "blocked", "Raise the delay in <fetch>."
    elif status >= 500 or status == 408:
        trouble, remedy = "down", TRY_LATER
    else:
        trouble, remedy = "gone" if status in (404, 410) else None, "Check the address in a browser."
    return FetchError(f"the site answered {status}", remedy=remedy, status=status, trouble=trouble)
