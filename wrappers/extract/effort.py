"""How long one page may take to read. Each step may be quick, and a page still ask for millions of them."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from wrappers.errors import ExtractError
from wrappers.limits import LIMITS

SMALLER_PAGES = "Ask the site for smaller pages."

_deadline = ContextVar("deadline", default=math.inf)


@contextmanager
def limited_effort() -> Iterator[None]:
    """Counts processor time, so that a busy machine refuses no more pages than an idle one."""
    token = _deadline.set(time.thread_time() + LIMITS.page_seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def check_effort() -> None:
    if time.thread_time() > _deadline.get():
        raise ExtractError(f"reading the page took over {LIMITS.page_seconds:g} s", remedy=SMALLER_PAGES)
