"""Taking turns at a host."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wrappers.errors import FetchError

_LONGEST_WAIT_SECONDS = 300


class Pacer:
    """One per host, shared by every site that lives there. Requests are served in the order they came."""

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._freed = asyncio.Event()
        self._active = 0
        self._last_activity = -math.inf
        self._held_until = -math.inf

    @property
    def unused(self) -> bool:
        return self._last_activity == self._held_until == -math.inf

    def hold(self, seconds: float) -> None:
        """Keeps every request back, as Retry-After asks."""
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    @asynccontextmanager
    async def turn(self, delay: float, concurrency: int) -> AsyncIterator[None]:
        async with self._queue:
            while self._active >= concurrency:
                self._freed.clear()
                await self._freed.wait()
            while (wait := max(self._last_activity + delay, self._held_until) - time.monotonic()) > 0:
                if wait > _LONGEST_WAIT_SECONDS:
                    cause = f"the site asks us to wait {wait:.0f} s"
                    raise FetchError(cause, remedy="A later crawl will go on.", trouble="blocked")
                await asyncio.sleep(wait)
            self._active += 1
            self._last_activity = time.monotonic()
        try:
            yield
        finally:
            self._active -= 1
            self._last_activity = time.monotonic()
            self._freed.set()
