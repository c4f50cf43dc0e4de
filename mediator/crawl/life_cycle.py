"""A site's turn: run, verify, repair, run again."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from mediator.clock import Clock
from mediator.crawl.history import History
from mediator.crawl.site_run import SiteRun
from mediator.sites import Site
from mediator.store.database import Database, StoreError
from mediator.store.versions import Proposal
from mediator.versions import ConfigVersions
from wrappers.config.editing import edited
from wrappers.fetch.client import Client
from wrappers.files import read_file

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class LifeCycle:
    db: Database
    versions: ConfigVersions
    client: Client
    clock: Clock
    full: bool

    async def turn(self, site: Site, on_page: Callable[[int], None]) -> SiteRun:
        """The site's last run, for the caller to conclude. The caller holds the site's lock."""
        assert site.config is not None
        self.versions.note(site)
        run = SiteRun(self.db, site.config, site.version, self.clock, self.full)
        try:
            await run.crawl(self.client, on_page)
            if run.run.outcome == "changed" and (repaired := await self._repair(site, run)):
                run.conclude()
                site, reason = repaired
                assert site.config is not None
                run = SiteRun(self.db, site.config, site.version, self.clock, self.full)
                run.run = replace(run.run, repair=reason)
                await run.crawl(self.client, on_page)
        except StoreError:
            raise
        except Exception as error:  # a bug that one site's pages set off must not cost the other sites
            log.exception("Crawling %s failed", site.id)
            fault = f"A fault in Frontlist ({error!r}). Please report it."
            run.end(*((run.run.outcome, f"{run.run.error} {fault}") if run.run.error else ("failed", fault)))
        return run

    async def _repair(self, site: Site, run: SiteRun) -> tuple[Site, str] | None:
        history, config = History(self.db, site.id), run.inspection.config
        if config.repair == "off" or not history.exists:
            return None
        from mediator.crawl.healer import Healer  # the learner is slow to import

        cure = await Healer(self.client, history, run.inspection).cure()
        xml, latest = read_file(site.path), self.versions.of(site.id)[0]
        if cure is None or xml != latest.xml:  # the operator may have edited the file meanwhile
            return None
        mended = edited(xml, cure.config, site.path.parent)
        # A repair that has just been rolled back must not come again by itself.
        if cure.proved and config.repair == "auto" and latest.kind != "rollback":
            return self.versions.save(site.id, mended, cure.reason, "repair"), cure.reason
        self.versions.propose(site, Proposal(mended, cure.reason))
        return None
