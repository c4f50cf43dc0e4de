"""Crawling several sites side by side, and indexing what they bring as it comes."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from filelock import Timeout

from mediator.crawl.site_run import Clock, SiteRun
from mediator.home import Home
from mediator.regroup.upkeep import settle
from mediator.search.indexer import Indexer
from mediator.sites import Site
from mediator.store.database import Database, StoreError
from mediator.store.runs import Run
from wrappers.fetch.cache import ReplyCache
from wrappers.fetch.client import Client

log = logging.getLogger(__name__)

OnPage = Callable[[str, int], None]  # a site, and the listings found there so far
_INDEX_EVERY_SECONDS = 3
_LOCK_TRIES = 5  # a look at the site's health takes the lock too, for an instant


class Crawler:
    def __init__(self, home: Home, db: Database, indexer: Indexer, clock: Clock) -> None:
        self._home = home
        self._db = db
        self._indexer = indexer
        self._clock = clock

    async def crawl(self, sites: Sequence[Site], full: bool, on_page: OnPage) -> dict[str, Run | None]:
        """Each site's run; None for a site that another process is crawling."""
        cache = ReplyCache(self._home.cache / "pages")
        client = Client(cache)
        done = asyncio.Event()
        indexing = asyncio.create_task(self._index_until(done))
        try:
            runs = await asyncio.gather(*(self._crawl_site(site, client, full, on_page) for site in sites))
            await asyncio.to_thread(settle, self._db)
        finally:
            done.set()
            await indexing
        cache.trim()
        return {site.id: run for site, run in zip(sites, runs, strict=True)}

    async def _index_until(self, done: asyncio.Event) -> None:
        finished = False
        while not finished:
            with suppress(TimeoutError):
                finished = await asyncio.wait_for(done.wait(), _INDEX_EVERY_SECONDS)
            await asyncio.to_thread(self._indexer.catch_up)

    async def _crawl_site(self, site: Site, client: Client, full: bool, on_page: OnPage) -> Run | None:
        if site.config is None:
            return Run(site.id, site.version, self._clock(), self._clock(), error=site.error)
        with ExitStack() as held:
            if not await self._lock(site, held):
                return None
            run = SiteRun(self._db, site.config, site.version, self._clock, full)
            try:
                return await run.crawl(client, lambda found: on_page(site.id, found))
            except StoreError:
                raise
            except Exception as error:  # a bug that one site's pages set off must not cost the other sites
                log.exception("Crawling %s failed", site.id)
                return run.conclude(f"a fault in Frontlist ({error!r}). Please report it.")

    async def _lock(self, site: Site, held: ExitStack) -> bool:
        for _ in range(_LOCK_TRIES):
            with suppress(Timeout):
                held.enter_context(self._home.site_lock(site.id).acquire(blocking=False))
                return True
            await asyncio.sleep(0.05)
        return False
