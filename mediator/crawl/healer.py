"""Mending a site's rules after a redesign: learn again from the known books, and try the result on the live site."""

import asyncio
from dataclasses import dataclass, replace
from itertools import chain, islice

from yarl import URL

from mediator.crawl.history import History
from mediator.crawl.inspection import SAMPLE_PAGES, Inspection
from mediator.crawl.memory import TrialMemory
from mediator.verify.findings import Part
from wrappers.config.editing import with_list_rules
from wrappers.config.types import Rules, SiteConfig
from wrappers.errors import FetchError, FrontlistError
from wrappers.extract.page import Page
from wrappers.fetch.client import Client, Manners
from wrappers.learn.discovery.site import discover_site
from wrappers.learn.repair.mend import Repair, mend, mend_paging
from wrappers.schema.types import RawRecord
from wrappers.walk.entries import Entry

_EXAMPLES = 200


@dataclass(frozen=True, slots=True)
class Cure:
    config: SiteConfig
    reason: str
    proved: bool  # by known books, in a trial with no finding


class Healer:
    def __init__(self, client: Client, history: History, broken: Inspection) -> None:
        self._client = client
        self._history = history
        self._broken = broken
        self._trial = broken
        self._read: list[Entry] = []  # those whose own pages the last trial read
        self._reasons: dict[Part, str] = {}
        self._doubted: set[Part] = set()

    async def cure(self) -> Cure | None:
        failure = self._broken.failure
        if isinstance(failure, FetchError) and not self._broken.findings:
            return await self._find_moved_list()
        # In this order, as the later pages and the books' own can be reached only once the first is read.
        if self._fails("list"):
            await self._mend("list")
        if self._fails("paging"):
            await self._mend("paging")
        if "list" in self._reasons and len(self._trial.pages) > len(self._broken.pages):
            await self._mend("list")  # with the known books of the later pages, and the fields that few books have
        if self._broken.config.detail and (self._fails("detail") or self._reasons):
            if self._trial is self._broken:
                await self._try(self._trial.config)
            await self._mend("detail")
        trial = self._trial
        if trial.config == self._broken.config:
            return None
        outcome, error = trial.outcome()
        reason = " ".join([*self._reasons.values(), *([f"A trial still fails. {error}"] if error else [])])
        return Cure(trial.config, reason, outcome == "ok" and trial.gate.confirmed and not self._doubted)

    def _fails(self, part: Part) -> bool:
        return any(finding.part == part for finding in self._trial.findings)

    async def _mend(self, part: Part) -> None:
        try:
            config = await asyncio.to_thread(self._mended, part, self._trial)
        except FrontlistError:
            return
        if config != self._trial.config:
            await self._try(config)

    def _mended(self, part: Part, trial: Inspection) -> SiteConfig:
        config = trial.config
        if part == "paging":
            self._reasons[part] = "The way to the next page was found again."
            return replace(config, books=replace(config.books, paging=mend_paging(config.books.paging, trial.pages[0])))
        if part == "list":
            repair = mend(self._broken.config.books.rules, trial.pages, self._listed_examples(trial.pages))
            return with_list_rules(config, self._noted(part, repair))
        assert config.detail is not None
        pages = [entry.page for entry in self._read if entry.page]
        repair = mend(config.detail.rules, pages, self._detail_examples(), single=True)
        return replace(config, detail=replace(config.detail, rules=self._noted(part, repair)))

    def _noted(self, part: Part, repair: Repair) -> Rules:
        if repair.changed:
            self._reasons[part] = repair.reason if part == "list" else f"On the books' own pages: {repair.reason}"
        (self._doubted.discard if repair.sure else self._doubted.add)(part)
        return repair.rules

    def _listed_examples(self, pages: list[Page]) -> list[RawRecord]:
        shown = list(self._history.shown_on(pages).values())
        others = (known for known in self._history.books if known not in shown)
        return [known.listed for known in islice(chain(shown, others), _EXAMPLES)]

    def _detail_examples(self) -> list[RawRecord]:
        """With the list's title, by which a page is told to be a known book's."""
        books = filter(None, map(self._history.known, self._read))
        return [{"title": known.listed.get("title", [])} | known.detail for known in books]

    async def _try(self, config: SiteConfig) -> None:
        self._trial = trial = Inspection(config, self._history)
        harvests = [page async for page in trial.verified(self._client, TrialMemory(self._history), SAMPLE_PAGES)]
        harvests += [suspect.harvest for suspect in trial.held]
        self._read = [entry for harvest in harvests for entry in harvest.entries if entry.page]
        trial.look_for_lost_pages()

    async def _find_moved_list(self) -> Cure | None:
        config = self._broken.config
        try:
            async with self._client.session(config.urls, Manners(config.delay, config.concurrency)) as session:
                home = str(URL(config.books.request.urls[0]).origin())
                found = (await discover_site(home, session, config.id, vouched=True)).config
        except (FrontlistError, ValueError):
            return None
        reason = f"The list's address is gone. A list of books was found at {found.books.request.urls[0]}."
        return Cure(replace(config, books=found.books, detail=found.detail), reason, proved=False)
