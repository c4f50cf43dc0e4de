"""How each site is doing, judged from its ordinary crawls."""

from dataclasses import dataclass
from datetime import datetime

from filelock import Timeout

from mediator.crawl.schedule import next_crawl
from mediator.home import Home
from mediator.sites import Site
from mediator.store import runs, sites
from mediator.store.database import Database
from mediator.store.runs import Run


@dataclass(frozen=True, slots=True)
class SiteHealth:
    site: Site
    enabled: bool
    runs: list[Run]  # newest first
    next_crawl: datetime | None
    crawling: bool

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
        if not self.enabled:
            return "off"
        if self.site.error:
            return "invalid"
        if self.crawling:
            return "crawling"
        if self.last_run is None:
            return "waiting"
        return "failed" if self.last_run.error else "ok" if self.last_run.found else "empty"


def is_enabled(db: Database, site: Site) -> bool:
    switch = sites.state(db, site.id).enabled
    return (site.config is None or site.config.enabled) if switch is None else switch


def health(home: Home, db: Database, site: Site, now: datetime) -> SiteHealth:
    enabled, recent = is_enabled(db, site), runs.recent(db, site.id)
    due = next_crawl(site.config.every, site.version, recent, now) if site.config and enabled else None
    return SiteHealth(site, enabled, recent, due, enabled and _is_locked(home, site.id))


def _is_locked(home: Home, site: str) -> bool:
    try:
        with home.site_lock(site).acquire(blocking=False):
            return False
    except Timeout:
        return True
