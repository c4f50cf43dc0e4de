"""robots.txt, as RFC 9309 has it."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable

from protego import Protego
from yarl import URL

from wrappers.errors import FetchError
from wrappers.fetch.addresses import RefusedAddressError
from wrappers.fetch.messages import Reply
from wrappers.fetch.settings import ROBOT_NAME

_AGENT = re.compile(r"user-agent[ \t]*:[ \t]*([\w-]+)[^\r\n]*", re.IGNORECASE)
_PARSED_BYTES = 500 * 1024
_LONGEST_LINE = 10_000
_MOST_ORIGINS = 500
_KEEP_SECONDS = 24 * 3600
_KEEP_FAILURE_SECONDS = 5

Fetch = Callable[[str], Awaitable[Reply]]


class Robots:
    def __init__(self) -> None:
        self._known: dict[URL, tuple[float, Protego | FetchError]] = {}
        self._locks: defaultdict[URL, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def permit(self, url: URL, fetch: Fetch) -> float:
        """The site's Crawl-delay, if it lets us have this address. Raises FetchError if it does not."""
        origin = url.origin()
        async with self._locks[origin]:
            if origin not in self._known or self._known[origin][0] < time.monotonic():
                read = await _read(origin, fetch)
                keep = _KEEP_SECONDS if isinstance(read, Protego) else _KEEP_FAILURE_SECONDS
                self._known.pop(origin, None)
                self._known[origin] = time.monotonic() + keep, read
                if len(self._known) > _MOST_ORIGINS:
                    del self._known[next(iter(self._known))]
        rules = self._known[origin][1]
        if isinstance(rules, FetchError):
            raise FetchError(rules.cause, remedy=rules.remedy, trouble=rules.trouble)
        if not rules.can_fetch(str(url), ROBOT_NAME):
            remedy = "Ask the publisher for a feed."
            raise FetchError("the site's robots.txt forbids this page", remedy=remedy, trouble="blocked")
        return rules.crawl_delay(ROBOT_NAME) or 0


async def _read(origin: URL, fetch: Fetch) -> Protego | FetchError:
    """A missing file allows everything; one that cannot be reached allows nothing."""
    try:
        reply = await fetch(f"{origin}/robots.txt")
    except RefusedAddressError:
        raise  # true of one config only, so not to be remembered for the host
    except FetchError as error:
        if error.status is None:
            return error
        if error.status < 500 and error.status != 429:
            return Protego.parse("")
        cause = f"the site answered {error.status} for robots.txt, so nothing may be fetched"
        return FetchError(cause, remedy=error.remedy, trouble=error.trouble)
    # To the end of the line: half a rule would allow or forbid more than the whole.
    rest_of_line = reply.body[_PARSED_BYTES : _PARSED_BYTES + _LONGEST_LINE].splitlines()[:1]
    text = b"".join([reply.body[:_PARSED_BYTES], *rest_of_line]).decode("utf-8-sig", "replace")
    return Protego.parse(_AGENT.sub(_us_or_another, text))


def _us_or_another(line: re.Match[str]) -> str:
    """Only the whole name counts. Protego would take a group for “Front” as ours, and not one for “Frontlist/1”."""
    return f"User-agent: {ROBOT_NAME if line[1].lower() == ROBOT_NAME.lower() else 'another'}"
