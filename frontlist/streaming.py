"""Taking the items of an asynchronous generator in ordinary code."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Generator
from contextlib import aclosing
from queue import SimpleQueue
from typing import TypeVar

_Item = TypeVar("_Item")


def streamed(source: AsyncGenerator[_Item]) -> Generator[_Item]:
    """The loop runs in a thread, so requests under way do not time out while a reader such as `less` holds us up."""
    ready: SimpleQueue[list[_Item]] = SimpleQueue()
    loop, taken = asyncio.new_event_loop(), asyncio.Semaphore(0)

    async def feed() -> None:
        async with aclosing(source):
            async for item in source:
                ready.put([item])
                await taken.acquire()

    feeding = loop.create_task(feed())
    feeding.add_done_callback(lambda _: ready.put([]))
    thread = threading.Thread(target=loop.run_until_complete, args=(asyncio.wait([feeding]),), daemon=True)
    with asyncio.Runner(loop_factory=lambda: loop):  # which tidies the loop away
        thread.start()
        try:
            while items := ready.get():
                yield from items
                loop.call_soon_threadsafe(taken.release)
        finally:
            loop.call_soon_threadsafe(feeding.cancel)
            thread.join()
    feeding.result()
