"""Real HTTP servers on loopback, run in a thread so that plain and async tests can both use them."""

import asyncio
import inspect
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from aiohttp import web


@contextmanager
def in_thread(manager):
    """Keeps an async context manager open on an event loop of its own."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield asyncio.run_coroutine_threadsafe(manager.__aenter__(), loop).result()
    finally:
        asyncio.run_coroutine_threadsafe(manager.__aexit__(None, None, None), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@dataclass
class Visit:
    path: str
    headers: dict
    body: bytes
    time: float


class FakeSite:
    """`site[path]` is text, bytes, JSON data, a status, or a function of the request that returns one or a response."""

    def __init__(self):
        self.pages = {}
        self.visits = []
        self.port = 0  # kept, so that a site which is started again has its old address

    def __setitem__(self, path, page):
        self.pages[path] = page

    @property
    def paths(self):
        return [visit.path for visit in self.visits if visit.path != "/robots.txt"]

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._answer, handler_cancellation=True), shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _answer(self, request):
        self.visits.append(Visit(request.raw_path, request.headers.copy(), await request.read(), time.monotonic()))
        page = self.pages.get(request.raw_path, self.pages.get(request.path, 404))
        if callable(page):
            page = page(request)
        if inspect.isawaitable(page):
            page = await page
        match page:
            case int():
                return web.Response(status=page)
            case str():
                return web.Response(text=page, content_type="text/html")
            case bytes():
                return web.Response(body=page, headers={"Content-Type": "text/html"})
            case dict() | list():
                return web.json_response(page)
        return page


def redirect(location, status=302):
    return lambda request: web.Response(status=status, headers={"Location": location})


async def hang(request):
    await asyncio.sleep(60)
