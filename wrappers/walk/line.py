"""Jobs that run side by side, whose results are handed on in order as soon as each is ready."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Line(Generic[T]):
    def __init__(self, ahead: int) -> None:
        self.waiting: asyncio.Queue[asyncio.Task[T] | None] = asyncio.Queue(ahead)
        self.running: set[asyncio.Task[T]] = set()

    async def add(self, job: Coroutine[Any, Any, T]) -> None:
        """Starts the job, and waits while the line is full."""
        task = asyncio.create_task(job)
        self.running.add(task)
        await self.waiting.put(task)

    async def taken(self) -> None:
        """Waits until every result so far has been dealt with."""
        await self.waiting.join()


async def in_order(feed: Callable[[Line[T]], Coroutine[Any, Any, None]], ahead: int) -> AsyncGenerator[T]:
    """The results of the jobs that `feed` adds. If it fails, those that it had added come first."""
    line = Line[T](ahead)

    async def fed() -> Exception | None:
        failure = None
        try:
            await feed(line)
        except Exception as error:
            failure = error
        await line.waiting.put(None)
        return failure

    feeding = asyncio.create_task(fed())
    try:
        while task := await line.waiting.get():
            yield await task
            line.running.remove(task)
            line.waiting.task_done()
        if failure := await feeding:
            raise failure
    finally:
        for unfinished in (feeding, *line.running):
            unfinished.cancel()
        await asyncio.gather(feeding, *line.running, return_exceptions=True)
