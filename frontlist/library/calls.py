"""What stands between a caller and the inside: one error, one logger, and no event loop to think of."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from wrappers.errors import FrontlistError

log = logging.getLogger("frontlist")

_Result = TypeVar("_Result")


class Error(Exception):
    """An expected failure. Its text says where, why, and what to do."""

    __module__ = "frontlist"


@contextmanager
def public_errors() -> Iterator[None]:
    try:
        yield
    except FrontlistError as error:
        raise Error(str(error)) from None


def finish(work: Coroutine[Any, Any, _Result]) -> _Result:
    """In another thread, since a notebook's own already runs a loop. Ctrl-C stops the work too."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)

    def run() -> _Result:
        with asyncio.Runner(loop_factory=lambda: loop):
            return loop.run_until_complete(task)

    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(run).result()
        finally:
            with suppress(RuntimeError):  # the loop is closed, as the work is done
                loop.call_soon_threadsafe(task.cancel)
