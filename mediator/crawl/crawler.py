"""Crawling several sites side by side, and indexing what they bring as it comes."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

from filelock import Timeout

from mediator.clock import Clock
from mediator.crawl.life_cycle import LifeCycle
from mediator.crawl.network import OFFLINE, is_offline
from mediator.crawl.notices import notice
from mediator.crawl.site_run import SiteRun
from mediator.home import Home
from mediator.regroup.upkeep import settle
from mediator.search.indexer import Indexer
from mediator.selection.desk import Desk
from mediator.sites import Site
from mediator.store import offline, runs
from mediator.store.database import Database
from mediator.store.runs import Run
from mediator.versions import ConfigVersions
from wrappers.fetch.cache import ReplyCache
from wrappers.fetch.client import Client

OnPage = Callable[[str, int], None]  # a site, and the listings found there so far
_INDEX_EVERY_SECONDS = 3
_LOCK_TRIES = 5  # a look at the site's health takes the lock too, for an instant


@dataclass(frozen=True, slots=True)
class Crawler:
    home: Home
    db: Database
    indexer: Indexer
    versions: ConfigVersions
    desk: Desk
    enabled_sites: Callable[[], list[Site]]
    clock: Clock

    async def crawl(self, sites: Sequence[Site], full: bool, on_page: OnPage) -> dict[str, Run | None]:
        """Each site's run; None for a site that another process is crawling."""
        cache = ReplyCache(self.home.cache / "pages")
        cycle = LifeCycle(self.db, self.versions, Client(cache), self.clock, full)
        done = asyncio.Event()
        indexing = asyncio.create_task(self._index_until(done))
        try:
            with ExitStack() as locks:
                results = await asyncio.gather(*(self._crawl_site(site, cycle, locks, on_page) for site in sites))
                concluded = await self._conclude_unreached(dict(zip(sites, results, strict=True)), cycle.client)
            await asyncio.to_thread(settle, self.db)
        finally:
            done.set()
            await indexing
        await asyncio.to_thread(self.desk.send_news)
        return concluded

    async def _index_until(self, done: asyncio.Event) -> None:
        finished = False
        await asyncio.to_thread(self.indexer.catch_up)  # so that a new home can be searched during its first crawl
        while not finished:
            with suppress(TimeoutError):
                finished = await asyncio.wait_for(done.wait(), _INDEX_EVERY_SECONDS)
            await asyncio.to_thread(self.indexer.catch_up)

    async def _crawl_site(
        self, site: Site, cycle: LifeCycle, locks: ExitStack, on_page: OnPage
    ) -> Run | SiteRun | None:
        """A run that reached nothing stays open, and its site locked, until the others show whose fault that is."""
        if site.config is None:
            return Run(site.id, site.version, self.clock(), self.clock(), error=site.error, outcome="failed")
        with ExitStack() as lock:
            if not await self._lock(site, lock):
                return None
            run = await cycle.turn(site, lambda found: on_page(site.id, found))
            if run.reached_nothing:
                locks.push(lock.pop_all())
                return run
            return self._conclude(site, run)

    async def _conclude_unreached(
        self, results: dict[Site, Run | SiteRun | None], client: Client
    ) -> dict[str, Run | None]:
        unreached = [site for site, run in results.items() if isinstance(run, SiteRun)]
        answered = any(isinstance(run, Run) and run.outcome != "failed" for run in results.values())
        gone = bool(unreached) and not answered and await is_offline(client, unreached, self._working_sites())
        if gone:
            offline.note(self.db, self.clock())
        elif answered or unreached:
            offline.clear(self.db)

        def concluded(site: Site, run: SiteRun) -> Run:
            return replace(run.run, outcome="offline", error=OFFLINE) if gone else self._conclude(site, run)

        return {site.id: concluded(site, run) if isinstance(run, SiteRun) else run for site, run in results.items()}

    def _working_sites(self) -> list[Site]:
        latest = ((site, runs.recent(self.db, site.id)[:1]) for site in self.enabled_sites())
        return [site for site, last in latest if last and last[0].outcome not in ("down", "failed")]

    def _conclude(self, site: Site, site_run: SiteRun) -> Run:
        with self.db.transaction():
            run = site_run.conclude()
            if news := notice(runs.recent(self.db, site.id)):
                self.desk.announce_site(site.name, *news)
        return run

    async def _lock(self, site: Site, held: ExitStack) -> bool:
        for _ in range(_LOCK_TRIES):
            with suppress(Timeout):
                held.enter_context(self.home.site_lock(site.id).acquire(blocking=False))
                return True
            await asyncio.sleep(0.05)
        return False
