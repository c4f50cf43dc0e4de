"""One crawl of one site, stored page by page."""

from collections.abc import Callable
from dataclasses import replace

from mediator.clock import Clock
from mediator.crawl.history import History
from mediator.crawl.inspection import Inspection
from mediator.crawl.memory import CrawlMemory
from mediator.crawl.schedule import needs_full_walk, refresh_time
from mediator.intake import Intake
from mediator.regroup.upkeep import regroup
from mediator.sites import rules_digest
from mediator.store import entries, held, runs, sites, standings, versions
from mediator.store.database import Database
from mediator.store.runs import Outcome, Run
from wrappers.config.types import SiteConfig
from wrappers.errors import FetchError
from wrappers.fetch.client import Client
from wrappers.wrapper import Harvest

_WARNINGS_HELD = 100
_PAGE_SIZES_KEPT = 5


class SiteRun:
    """With `full`, every page is read again. Nothing is on record as a run until `conclude`."""

    def __init__(self, db: Database, config: SiteConfig, version: str, clock: Clock, full: bool = False) -> None:
        self.run = Run(config.id, version, clock(), clock())
        self._db = db
        self._config = config
        self._clock = clock
        self._intake = Intake(db, config.id, self.run.started)
        self._state = state = sites.state(db, config.id)
        earlier = runs.recent(db, config.id)
        walks = full or state.unfinished or needs_full_walk(version, earlier, state.last_full_walk, self.run.started)
        self._memory = CrawlMemory(
            db, config.id, self.run.started, state.day_first, full, lambda: not (walks or self._intake.has_doubts)
        )
        with db.transaction():
            if state.rules != (digest := rules_digest(config)):
                entries.distrust_all(db, config.id)  # the operator has changed the rules, and their word stands
                sites.set_rules(db, config.id, digest)
            sites.note_progress(db, config.id, 0, 0)
        self.inspection = Inspection(config, History(db, config.id))

    @property
    def reached_nothing(self) -> bool:
        failure = self.inspection.failure
        return isinstance(failure, FetchError) and failure.trouble == "unreachable" and not self.inspection.page_sizes

    async def crawl(self, client: Client, on_page: Callable[[int], None]) -> None:
        """`on_page` is told how many listings have been found so far."""
        async for harvest in self.inspection.verified(client, self._memory):
            self.store(harvest)
            on_page(self._intake.found)
        if not self._memory.stopped_early:
            self.inspection.look_for_lost_pages()
        self._warn(self.inspection.warnings)
        self.end(*self.inspection.outcome())

    def store(self, harvest: Harvest) -> None:
        site = self._config.id
        with self._db.transaction():
            self._intake.take(harvest.all_listings)
            regroup(self._db)
            for entry, listings in zip(harvest.entries, harvest.listings, strict=True):
                if entry.is_news:
                    refresh_at = refresh_time(listings, self.run.started) if entry.detail else None
                    entries.remember(self._db, site, entry, refresh_at)
            entries.trust(self._db, site, [entry.key for entry in harvest.entries if not entry.is_news])
            sites.note_progress(self._db, site, len(self.inspection.page_sizes), self._intake.found)
        self._warn(harvest.warnings)

    def end(self, outcome: Outcome, error: str | None) -> None:
        intake, sizes = self._intake, tuple(self.inspection.page_sizes[:_PAGE_SIZES_KEPT])
        intake.finish()
        regroup(self._db)
        counted = replace(self.run, found=intake.found, added=intake.added, changed=intake.changed, page_sizes=sizes)
        self.run = replace(counted, finished=self._clock(), outcome=outcome, error=error)

    def conclude(self, walked: bool = True) -> Run:
        run = self.run
        with self._db.transaction():
            runs.add(self._db, run)
            standings.declare(self._db, run.site, self._config.conventions.publisher)
            sites.set_day_first(self._db, run.site, self._memory.day_first)
            if walked:
                sites.note_finish(self._db, run.site, self._state.crawl_requested)
            if run.outcome in ("ok", "empty", "changed"):  # an outage says nothing of the pages held before it
                held.keep(self._db, run.site, self.inspection.held)
            if run.outcome == "ok":
                versions.withdraw(self._db, run.site)
            if walked and run.outcome == "ok" and not self._memory.stopped_early:
                sites.note_full_walk(self._db, run.site, run.started)
        return run

    def _warn(self, warnings: list[str]) -> None:
        kept = (*self.run.warnings, *warnings)[:_WARNINGS_HELD]
        self.run = replace(self.run, warnings=kept, warning_count=self.run.warning_count + len(warnings))
