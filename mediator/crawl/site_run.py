"""One crawl of one site, stored page by page."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from mediator.crawl.schedule import needs_full_walk, refresh_time
from mediator.intake import Intake
from mediator.regroup.upkeep import regroup
from mediator.store import entries, runs, sites, standings
from mediator.store.database import Database
from mediator.store.runs import Run
from wrappers.config.types import SiteConfig
from wrappers.errors import FrontlistError
from wrappers.fetch.client import Client
from wrappers.walk.entries import Remembered
from wrappers.wrapper import Harvest, Wrapper

Clock = Callable[[], datetime]
_WARNINGS_HELD = 100


class SiteRun:
    """Also the wrapper's memory of earlier crawls. With `full`, every page is read again."""

    def __init__(self, db: Database, config: SiteConfig, version: str, clock: Clock, full: bool) -> None:
        self._db = db
        self._config = config
        self._clock = clock
        self._full = full
        self._run = Run(config.id, version, clock(), clock())
        self._intake = Intake(db, config.id, self._run.started)
        state, earlier = sites.state(db, config.id), runs.recent(db, config.id)
        self.day_first = state.day_first
        self._must_walk = full or needs_full_walk(version, earlier, state.last_full_walk, self._run.started)
        self._stopped_early = False
        self._misses: list[str] = []

    def recall(self, key: str) -> Remembered | None:
        known = entries.recall(self._db, self._config.id, key, self._run.started)
        return replace(known, stale=True) if known and self._full else known

    def may_stop_early(self) -> bool:
        may = not self._must_walk and not self._intake.has_doubts
        self._stopped_early |= may
        return may

    async def crawl(self, client: Client, on_page: Callable[[int], None]) -> Run:
        """`on_page` is told how many listings have been found so far."""
        wrapper = Wrapper(self._config)
        error = None
        try:
            async for harvest in wrapper.crawl(client, self):
                self._store(harvest)
                on_page(self._intake.found)
        except FrontlistError as failure:
            error = str(failure)
        self._intake.finish()
        regroup(self._db)
        if self._misses and not self._intake.found:
            error = error or f"{self._misses[0]}. The site may have changed: check the rules. Stored books are kept."
        else:
            self._warn([f"{miss}." for miss in self._misses])
        self._warn(wrapper.warnings)
        return self.conclude(error)

    def conclude(self, error: str | None) -> Run:
        intake = self._intake
        counted = replace(self._run, found=intake.found, added=intake.added, changed=intake.changed)
        run = replace(counted, finished=self._clock(), error=error)
        with self._db.transaction():
            runs.add(self._db, run)
            standings.declare(self._db, run.site, self._config.conventions.publisher)
            sites.set_day_first(self._db, run.site, self.day_first)
            if not error and not self._stopped_early:
                sites.note_full_walk(self._db, run.site, run.started)
        return run

    def _store(self, harvest: Harvest) -> None:
        with self._db.transaction():
            self._intake.take(harvest.all_listings)
            regroup(self._db)
            for entry, listings in zip(harvest.entries, harvest.listings, strict=True):
                if entry.is_news:
                    refresh_at = refresh_time(listings, self._run.started) if entry.detail else None
                    entries.remember(self._db, self._config.id, entry, refresh_at)
        if harvest.miss or (harvest.entries and not harvest.all_listings):
            self._misses.append(f"{harvest.page}: {harvest.miss or 'no record has a title'}")
        self._warn(harvest.warnings)

    def _warn(self, warnings: list[str]) -> None:
        held = (*self._run.warnings, *warnings)[:_WARNINGS_HELD]
        self._run = replace(self._run, warnings=held, warning_count=self._run.warning_count + len(warnings))
