"""What the operator sees of one site beyond its state, and the pages that wait for their word."""

from dataclasses import dataclass, replace

from filelock import Timeout

from mediator.clock import Clock
from mediator.crawl.health import SiteHealth
from mediator.crawl.history import History
from mediator.crawl.schedule import unusual_silence
from mediator.crawl.site_run import SiteRun
from mediator.home import Home
from mediator.sites import Site
from mediator.store import entries, held, site_facts, sites, versions
from mediator.store.database import Database
from mediator.store.held import HeldPage
from mediator.store.versions import Proposal, Version
from mediator.verify.habits import Values, values_of
from wrappers.errors import InputError
from wrappers.wrapper import Harvest, Wrapper


@dataclass(frozen=True, slots=True)
class SiteReport:
    health: SiteHealth
    coverage: dict[str, float]
    silence: tuple[int, int] | None  # days without a new book, and the usual days between two
    held: int
    proposal: Proposal | None
    versions: list[Version]  # newest first

    @property
    def repair(self) -> Version | None:
        """The repair that the present config came from."""
        return next((version for version in self.versions[:1] if version.kind == "repair"), None)


@dataclass(frozen=True, slots=True)
class Oversight:
    home: Home
    db: Database
    clock: Clock

    def report(self, health: SiteHealth) -> SiteReport:
        db, site = self.db, health.site
        is_quiet = health.state in ("ok", "empty")
        return SiteReport(
            health,
            site_facts.coverage(db, site.id),
            unusual_silence(site_facts.arrival_days(db, site.id), self.clock().date()) if is_quiet else None,
            held.count(db, site.id),
            versions.proposal(db, site.id, site.version),
            versions.of_site(db, site.id),
        )

    def held_pages(self, site: Site) -> list[HeldPage]:
        return held.of_site(self.db, site.id)

    def held_source(self, site: Site, number: int) -> str | None:
        return held.source(self.db, site.id, number)

    def before_and_now(self, site: Site, page: HeldPage) -> list[tuple[Values | None, Values]]:
        """Each record of a held page, after what was known of its book."""
        history = History(self.db, site.id)
        known = ((history.known(entry), entry) for entry in page.entries)
        return [(values_of(old.listed | old.detail) if old else None, values_of(entry.record)) for old, entry in known]

    def accept(self, site: Site) -> int:
        """Stores the held pages, and takes them as the site's new habit. Gives the number of listings."""
        try:
            with self.home.site_lock(site.id).acquire(timeout=1), self.db.transaction():
                return self._accept(site)
        except Timeout:
            raise InputError("it is being crawled", where=site.id, remedy="Try again in a moment.") from None

    def _accept(self, site: Site) -> int:
        pages = [Harvest(page.address, page.entries) for page in self.held_pages(site) if page.entries]
        if site.config is None or not pages:
            raise InputError("no records are held", where=site.id, remedy=f"See `frontlist sites show {site.id}`.")
        entries.distrust_all(self.db, site.id)
        run = SiteRun(self.db, site.config, site.version, self.clock)
        conventions = site.config.conventions
        if conventions.day_first is None:
            conventions = replace(conventions, day_first=sites.state(self.db, site.id).day_first)
        for harvest in Wrapper(replace(site.config, conventions=conventions)).parsed(pages):
            run.store(harvest)
        run.end("ok", None)
        return run.conclude(walked=False).found  # so the rest of the list is due at once
