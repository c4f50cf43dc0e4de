"""One walk over a site, with each page verified before it is handed on."""

from collections.abc import AsyncIterator
from contextlib import aclosing

from mediator.crawl.history import History
from mediator.store.runs import Outcome
from mediator.verify import sizes
from mediator.verify.findings import Finding
from mediator.verify.gate import Gate, Suspect
from mediator.verify.pages import Verdict, judge
from mediator.verify.silence import Reason, why_no_records
from wrappers.config.types import SiteConfig
from wrappers.errors import ExtractError, FetchError, FrontlistError
from wrappers.extract.page import Page
from wrappers.fetch.client import Client
from wrappers.learn.kinds import letters
from wrappers.schema.records import first_text
from wrappers.walk.entries import Memory
from wrappers.wrapper import Harvest, Wrapper

SAMPLE_PAGES = 6
_MOST_HELD = 10  # pages; then the walk stops, as nothing more would be stored
_OUTCOMES: dict[str | None, Outcome] = {"unreachable": "down", "down": "down", "blocked": "blocked", "gone": "changed"}
_NOTICES = {
    "down": "the site shows an error or a maintenance notice. It is tried again soon",
    "blocked": "the site asks for proof of a human, or refuses this client. Ask the publisher for access or a feed",
}


class Inspection:
    def __init__(self, config: SiteConfig, history: History) -> None:
        self.config = config
        self.gate = Gate()
        self.pages: list[Page] = []  # the first few, for a repair to learn from
        self.page_sizes: list[int] = []
        self.warnings: list[str] = []
        self.failure: FrontlistError | None = None
        self._history = history
        self._blank: list[tuple[Reason, Suspect]] = []
        self._overall: list[Finding] = []

    async def verified(self, client: Client, memory: Memory, most_pages: int | None = None) -> AsyncIterator[Harvest]:
        wrapper = Wrapper(self.config)
        try:
            async with aclosing(wrapper.crawl(client, memory)) as harvests:
                async for harvest in harvests:
                    for passed in self._admit(harvest):
                        yield passed
                    if len(self.gate.held) >= _MOST_HELD or len(self.page_sizes) == most_pages:
                        break
        except FrontlistError as error:
            self.failure = error
        for passed in self.gate.close():
            yield passed
        self.warnings += wrapper.warnings
        if len(self.config.books.request.urls) == 1 and not self.config.books.rules.filters:
            self._overall += sizes.thin_pages(self.page_sizes, self._history.page_sizes if self._history.exists else [])

    def look_for_lost_pages(self) -> None:
        """After a walk to the end. A list may shrink to one page, but then that page leads nowhere."""
        had_more = self._history.exists and any(len(run) > 1 for run in self._history.page_sizes)
        if had_more and len(self.page_sizes) == len(self.pages) == 1 and self.page_sizes[0] and not self.failure:
            from wrappers.learn.repair.mend import mend_paging  # the learner is slow to import

            if mend_paging(self.config.books.paging, self.pages[0]) != self.config.books.paging:
                self._overall.append(Finding("paging", "the list goes on, but the rules no longer find its next page"))

    @property
    def held(self) -> list[Suspect]:
        return [suspect for reason, suspect in self._blank if reason == "changed"] + self.gate.held

    @property
    def findings(self) -> list[Finding]:
        return list(dict.fromkeys([*(finding for page in self.held for finding in page.findings), *self._overall]))

    def outcome(self) -> tuple[Outcome, str | None]:
        """How the site is doing, and what is wrong in plain words."""
        if findings := self.findings:
            place = self.held[0].harvest.page if self.held else self.config.books.request.urls[0]
            return "changed", f"{place}: {'. '.join(map(str, findings[:3]))}. Stored books are kept."
        if isinstance(self.failure, FetchError):
            return _OUTCOMES.get(self.failure.trouble, "failed"), str(self.failure)
        for reason, suspect in self._blank:
            if reason in _NOTICES:
                return reason, f"{suspect.harvest.page}: {_NOTICES[reason]}."
        if self.failure:
            return "changed" if isinstance(self.failure, ExtractError) else "failed", str(self.failure)
        return "ok" if any(self.page_sizes) else "empty", None

    def _admit(self, harvest: Harvest) -> list[Harvest]:
        self.page_sizes.append(len(harvest.entries))
        if harvest.source and len(self.pages) < SAMPLE_PAGES:
            self.pages.append(harvest.source)
        if harvest.miss or (harvest.entries and not harvest.all_listings and not harvest.entries[0].warning):
            self._explain_blank(harvest)
            return []
        return self.gate.admit(harvest, self._verdict(harvest)) if self._history.exists else [harvest]

    def _verdict(self, harvest: Harvest) -> Verdict:
        earlier = self._history.page_sizes
        if len(self.page_sizes) == 1 and (missed := self._missed_books(harvest, sizes.usual_first_page(earlier))):
            return Verdict(tuple(missed))
        known = [self._history.known(entry) for entry in harvest.entries]
        longest = max((size for run in earlier for size in run), default=0)
        return judge(harvest.entries, known, self._history.habits, longest)

    def _missed_books(self, harvest: Harvest, usual: int) -> list[Finding]:
        size = len(harvest.entries)
        if not harvest.source or not sizes.is_thin(size, usual) or self.config.books.rules.filters:
            return []
        read = [letters(first_text(entry.listed, "title")) for entry in harvest.entries]
        unread = [title for title in self._history.shown_on([harvest.source]) if not any(title in own for own in read)]
        return sizes.unread_books(size, usual, len(unread))

    def _explain_blank(self, harvest: Harvest) -> None:
        page, miss = harvest.source, harvest.miss or "no record has a title"
        reason = why_no_records(page, len(self._history.shown_on([page]))) if page else "changed"
        if reason == "changed" and len(self.config.books.request.urls) > 1 and not self._shows_known(page):
            self.warnings.append(f"{harvest.page}: {miss}.")  # one shelf among several may well be bare
            if len(self.page_sizes) < len(self.config.books.request.urls) or any(self.page_sizes):
                return
        self._blank.append((reason, Suspect(harvest, (Finding("list", miss),))))

    def _shows_known(self, page: Page | None) -> bool:
        return bool(page and self._history.shown_on([page]))
