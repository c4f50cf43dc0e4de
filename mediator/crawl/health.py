"""How each site is doing, judged from its ordinary crawls."""

from dataclasses import dataclass
from datetime import datetime

from filelock import Timeout

from mediator.crawl.schedule import next_crawl, next_try
from mediator.home import Home
from mediator.sites import Site
from mediator.store import offline, runs, sites
from mediator.store.database import Database
from mediator.store.runs import Run
from mediator.store.sites import SiteState

STATES = ("ok", "empty", "down", "blocked", "changed", "failed", "offline", "invalid", "crawling", "waiting", "off")


@dataclass(frozen=True, slots=True)
class SiteHealth:
    site: Site
    enabled: bool
    runs: list[Run]  # newest first
    next_crawl: datetime | None
    crawling: bool
    due: bool = False
    offline: bool = False  # it would be due, if there were a network
    progress: tuple[int, int] = (0, 0)  # pages and listings of the crawl under way

    @property
    def offered(self) -> bool:
        """A shipped publisher that the operator has never used."""
        return self.site.shipped and not self.enabled and not self.runs

    @property
    def last_run(self) -> Run | None:
        return next(iter(self.runs), None)

    @property
    def last_success(self) -> Run | None:
        return next((run for run in self.runs if not run.error), None)

    @property
    def error(self) -> str | None:
        return self.site.error or (self.last_run.error if self.last_run else None)

    @property
    def state(self) -> str:
        if self.crawling:
            return "crawling"
        if not self.enabled:
            return "off"
        if self.site.error:
            return "invalid"
        if self.offline:
            return "offline"
        return self.last_run.outcome if self.last_run else "waiting"


def is_enabled(db: Database, site: Site) -> bool:
    return _is_on(site, sites.state(db, site.id))


def health(home: Home, db: Database, site: Site, now: datetime) -> SiteHealth:
    state, recent = sites.state(db, site.id), runs.recent(db, site.id)
    enabled, crawling = _is_on(site, state), state.unfinished and _is_locked(home, site.id)
    due = None
    if site.config and (state.crawl_requested or (enabled and state.unfinished)):
        due = now
    elif site.config and enabled:
        due = next_crawl(site.config.schedule, site.version, recent, now)
    outage = offline.state(db) if due and due <= now else None
    if outage and not (state.crawl_requested and state.crawl_requested > outage.tried):
        due = next_try(outage)
    is_due = due is not None and due <= now and not crawling
    progress = (state.pages_so_far, state.found_so_far)
    return SiteHealth(site, enabled, recent, due, crawling, is_due, outage is not None, progress)


def _is_on(site: Site, state: SiteState) -> bool:
    return (site.config is None or site.config.enabled) if state.enabled is None else state.enabled


def _is_locked(home: Home, site: str) -> bool:
    try:
        with home.site_lock(site).acquire(blocking=False):
            return False
    except Timeout:
        return True
