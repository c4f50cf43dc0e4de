"""One query put to every wrapper at once."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from mediator.search.query import Query, site_terms
from mediator.sites import Site
from mediator.store import sites
from mediator.store.database import Database
from mediator.store.sites import SiteState
from wrappers.errors import FrontlistError
from wrappers.fetch.client import Client
from wrappers.wrapper import Answer, Wrapper

log = logging.getLogger(__name__)

_FAILURES_BEFORE_REST = 3
_FIRST_REST = timedelta(minutes=2)
_LONGEST_REST = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class SiteAnswer:
    site: Site
    answer: Answer = field(default_factory=lambda: Answer([], frozenset()))
    error: str | None = None


def rests_until(state: SiteState) -> datetime | None:
    """After repeated failures a site is left alone, for twice as long each time that it fails again."""
    extra = state.live_failures - _FAILURES_BEFORE_REST
    if extra < 0 or state.live_failed is None:
        return None
    rest: timedelta = _FIRST_REST * 2 ** min(extra, 16)
    return state.live_failed + min(rest, _LONGEST_REST)


class FanOut:
    def __init__(self, db: Database, client: Client, clock: Callable[[], datetime]) -> None:
        self._db = db
        self._client = client
        self._clock = clock

    async def ask(self, asked: Sequence[Site], query: Query) -> AsyncGenerator[SiteAnswer]:
        """Each site's answer as it arrives; all of them by the deadline."""
        terms = site_terms(query)
        tasks = [asyncio.create_task(self._ask(site, terms)) for site in asked]
        try:
            for task in asyncio.as_completed(tasks):
                yield await task
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _ask(self, site: Site, terms: dict[str, str]) -> SiteAnswer:
        if site.config is None:
            return SiteAnswer(site, error="its config is invalid; `frontlist check` says why.")
        state, deadline = sites.state(self._db, site.id), self._client.limits.live_search_seconds
        if (until := rests_until(state)) and until > self._clock():
            minutes = -((self._clock() - until) // timedelta(minutes=1))
            return SiteAnswer(site, error=f"resting for {minutes} min after {state.live_failures} failures in a row.")
        try:
            async with asyncio.timeout(deadline):
                answer = await Wrapper(site.config).search(self._client, terms)
        except TimeoutError:
            error = f"no answer in {deadline:g} s."
        except FrontlistError as failure:
            error = f"{failure.cause}."
        except Exception:  # a bug that one site's page sets off must not cost the other answers
            log.exception("Asking %s failed", site.id)
            error = "its answer could not be read."
        else:
            if state.live_failures:
                await asyncio.to_thread(sites.note_live_answer, self._db, site.id)
            return SiteAnswer(site, answer)
        await asyncio.to_thread(sites.note_live_failure, self._db, site.id, self._clock())
        return SiteAnswer(site, error=error)
