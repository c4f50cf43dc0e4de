"""Clients that note down what a site says, and that say it again with no network."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace

from yarl import URL

from wrappers.config.types import Browser
from wrappers.errors import FetchError
from wrappers.fetch.addresses import AddressRule
from wrappers.fetch.browser import Fetch, render
from wrappers.fetch.client import Client
from wrappers.fetch.messages import Reply, Request
from wrappers.fetch.transport import Transport
from wrappers.limits import Limits

RENDER = "RENDER"  # in place of a method: the reply is a page as the browser drew it


@dataclass(frozen=True, slots=True)
class Asked:
    """A request without its headers, which is where keys and cookies travel."""

    method: str
    url: str
    body: str = ""

    @classmethod
    def of(cls, url: URL | str, request: Request, method: str | None = None) -> "Asked":
        method = method or ("GET" if request.body is None else "POST")
        return cls(method, str(url), (request.body or b"").decode(errors="replace"))

    def __str__(self) -> str:
        return f"{self.method} {self.url} {self.body}".rstrip()


@dataclass(frozen=True, slots=True, eq=False)
class Exchange:
    asked: Asked
    reply: Reply


class Recorder:
    def __init__(self) -> None:
        self.exchanges: list[Exchange] = []
        self.secrets: set[str] = set()
        self.client = Client(transport=lambda *settings: _RecordingTransport(self, *settings), renderer=self._render)

    async def _render(self, request: Request, browser: Browser, fetch: Fetch, limits: Limits) -> AsyncGenerator[Reply]:
        async with aclosing(render(request, browser, fetch, limits)) as views:
            async for view in views:
                self.exchanges.append(Exchange(Asked.of(request.url, request, RENDER), view))
                yield view


class _RecordingTransport(Transport):
    def __init__(self, recorder: Recorder, rule: AddressRule, user_agent: str, limits: Limits) -> None:
        super().__init__(rule, user_agent, limits)
        self._recorder = recorder

    async def send(self, url: URL, request: Request) -> Reply:
        self._recorder.secrets.update(request.secrets)
        reply = await super().send(url, request)
        self._recorder.exchanges.append(Exchange(Asked.of(url, request), reply))
        return reply


class Replayer:
    """Is its client's transport and browser. A request that is repeated gets its replies in their order."""

    def __init__(self, exchanges: list[Exchange]) -> None:
        self._exchanges = exchanges
        self.used: list[Exchange] = []
        self.unexpected: list[Asked] = []
        self.client = Client(transport=lambda *_: self, renderer=self._render)

    async def send(self, url: URL, request: Request) -> Reply:
        if url.path == "/robots.txt":
            return Reply(str(url), 404, {}, b"")
        return replace(self._answer(Asked.of(url, request)), url=str(url))

    async def close(self) -> None:
        pass

    async def _render(self, request: Request, browser: Browser, fetch: Fetch, limits: Limits) -> AsyncGenerator[Reply]:
        asked = Asked.of(request.url, request, RENDER)
        yield self._answer(asked)
        while browser.click and self._waiting(asked):
            yield self._answer(asked)

    def _waiting(self, asked: Asked) -> list[Exchange]:
        return [exchange for exchange in self._exchanges if exchange.asked == asked and exchange not in self.used]

    def _answer(self, asked: Asked) -> Reply:
        if not (waiting := self._waiting(asked)):
            self.unexpected.append(asked)
            raise FetchError("no reply was recorded")
        self.used.append(waiting[0])
        return waiting[0].reply
