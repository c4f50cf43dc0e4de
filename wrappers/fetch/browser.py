"""Pages that are drawn by scripts, through Playwright and the Chromium on PATH.

The browser has no network of its own: each request that a page makes is handed to the site's session, so the address
rule, robots.txt, pacing and limits hold for it as for any other.
"""

import asyncio
import shutil
import socket
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from wrappers.config.types import Browser
from wrappers.errors import ConfigError, ExtractError, FetchError
from wrappers.fetch.messages import Reply, Request
from wrappers.limits import Limits

if TYPE_CHECKING:
    from playwright.async_api import Page, Route

Fetch = Callable[[Request], Awaitable[Reply]]
# Gives the page as drawn (as UTF-8 HTML), and again after each click on its button, for as long as it is asked.
Renderer = Callable[[Request, Browser, Fetch, Limits], AsyncGenerator[Reply]]

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_NEEDED = ("document", "script", "xhr", "fetch", "stylesheet")
_NOT_FORWARDED = ("user-agent", "cookie", "host", "content-length", "accept-encoding", "connection")
_QUIET_SECONDS = 0.4


async def render(request: Request, browser: Browser, fetch: Fetch, limits: Limits) -> AsyncGenerator[Reply]:
    try:
        from playwright.async_api import Error
    except ImportError as error:
        remedy = 'Install the extra: pip install ".[browser]" in Frontlist\'s folder, and Chromium.'
        raise ConfigError("<browser> needs Playwright", remedy=remedy) from error
    first = await fetch(request)
    try:
        async with _new_page(limits) as page:
            tab = _Tab(page, first, fetch, limits)
            await page.context.route("**/*", tab.relay)
            await page.goto(first.url, wait_until="commit")
            while True:
                yield await tab.drawn(browser.wait)
                if not (browser.click and await tab.click(browser.click)):
                    return
    except (Error, TimeoutError) as error:
        cause = f"the browser could not draw the page ({(str(error) or 'it never came to rest').splitlines()[0]})"
        raise ExtractError(cause, where=first.url, remedy="Check the selectors in <browser>.") from error


@asynccontextmanager
async def _new_page(limits: Limits) -> AsyncIterator["Page"]:
    from playwright.async_api import async_playwright

    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        raise ConfigError("<browser> needs Chromium, and none is on PATH", remedy="Install it, or add its folder.")
    with socket.socket() as dead_end:
        # What cannot be intercepted (sockets, WebRTC, prefetches) goes to a proxy at a port that never answers.
        dead_end.bind(("127.0.0.1", 0))
        flags = [
            f"--proxy-server=http://127.0.0.1:{dead_end.getsockname()[1]}",
            "--proxy-bypass-list=<-loopback>",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        ]
        async with (
            async_playwright() as playwright,
            await playwright.chromium.launch(executable_path=program, args=flags) as chromium,
        ):
            page = await chromium.new_page(service_workers="block", accept_downloads=False)
            page.set_default_timeout(limits.request_seconds * 1000)
            yield page


class _Tab:
    def __init__(self, page: "Page", first: Reply, fetch: Fetch, limits: Limits) -> None:
        self._page = page
        self._first: Reply | None = first
        self._fetch = fetch
        self._limits = limits
        self._under_way = 0
        self._refusals: list[FetchError] = []

    async def relay(self, route: "Route") -> None:
        from playwright.async_api import Error

        self._under_way += 1
        try:
            with suppress(Error):  # the page has moved on
                reply = await self._answer(route)
                if reply is None:
                    await route.abort()
                else:
                    kept = ("content-type", "access-control-")
                    headers = {name: value for name, value in reply.headers.items() if name.startswith(kept)}
                    await route.fulfill(status=reply.status, headers=headers, body=reply.body)
        finally:
            self._under_way -= 1

    async def _answer(self, route: "Route") -> Reply | None:
        asked = route.request
        if self._first is not None:
            first, self._first = self._first, None
            return first
        if asked.resource_type not in _NEEDED or asked.method not in ("GET", "POST"):
            return None
        headers = tuple(pair for pair in asked.headers.items() if pair[0] not in _NOT_FORWARDED)
        try:
            return await self._fetch(
                Request(asked.url, headers, (asked.post_data_buffer or b"") if asked.method == "POST" else None)
            )
        except FetchError as error:
            self._refusals.append(error)
            return None

    async def drawn(self, wait: str | None) -> Reply:
        from playwright.async_api import TimeoutError as BrowserTimeoutError

        # A page's scripts are fetched at the site's pace, so it gets the time of several requests.
        async with asyncio.timeout(4 * self._limits.request_seconds):
            html = await self._at_rest()
            if wait and not await self._page.locator(wait).count():
                try:
                    await self._page.wait_for_selector(wait, state="attached")
                except BrowserTimeoutError as error:
                    hint = (
                        f"One of its requests failed: {self._refusals[0]}" if self._refusals else "Check the selector."
                    )
                    raise ExtractError(f'wait="{wait}" never appeared', where=self._page.url, remedy=hint) from error
                html = await self._at_rest()
        if len(html) > self._limits.reply_bytes:
            raise FetchError("the drawn page is larger than a reply may be", where=self._page.url)
        return Reply(self._page.url, 200, {"content-type": "text/html; charset=utf-8"}, html.encode(errors="replace"))

    async def _at_rest(self) -> str:
        """The page's HTML, once no request is under way and it has stopped changing, or will evidently never stop."""
        from playwright.async_api import Error

        before, restless = None, 0
        while True:
            await asyncio.sleep(_QUIET_SECONDS)
            with suppress(Error):  # it is in the middle of a navigation
                html = None if self._under_way else await self._page.content()
                restless += html is not None
                if html is not None and (html == before or restless > 10):
                    return html
                before = html

    async def click(self, selector: str) -> bool:
        button = self._page.locator(selector).first
        if not (await button.count() and await button.is_visible() and await button.is_enabled()):
            return False
        await button.dispatch_event("click")  # not a mouse, which a cookie banner would be in the way of
        return True
