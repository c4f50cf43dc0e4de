"""What a config becomes when it runs: pages in, listings out."""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from functools import partial

from wrappers.config.types import SiteConfig
from wrappers.errors import FrontlistError
from wrappers.extract.page import Page
from wrappers.extract.records import extract, wanted
from wrappers.fetch.client import Client, Manners
from wrappers.parsing import ListingParser, awaits_day_order, unparsed_warnings
from wrappers.schema.types import Listing
from wrappers.walk.entries import Entry, Memory, NoMemory, Remembered, completed, list_entry
from wrappers.walk.line import Line, in_order
from wrappers.walk.pages import ListPage, Walk
from wrappers.walk.search_terms import search_values

# List pages whose detail pages may be under way at once: enough to keep the connections busy.
_PAGES_AHEAD = 3


@dataclass(frozen=True, slots=True)
class Harvest:
    """What one list page gave."""

    page: str  # its address, or its file
    entries: list[Entry] = field(default_factory=list)
    miss: str | None = None
    listings: list[list[Listing]] = field(default_factory=list)  # for each entry
    source: Page | None = None

    @property
    def all_listings(self) -> list[Listing]:
        return [listing for listings in self.listings for listing in listings]

    @property
    def warnings(self) -> list[str]:
        warnings = [entry.warning for entry in self.entries if entry.warning]
        if untitled := self.listings.count([]):
            warnings.append(f"{self.page}: {untitled} of {len(self.entries)} records have no title and are left out.")
        return warnings + [warning for listing in self.all_listings for warning in unparsed_warnings(listing)]


@dataclass(frozen=True, slots=True)
class Answer:
    listings: list[Listing]
    answered: frozenset[str]  # the terms that the site applied itself; the rest are for the caller to apply


class Wrapper:
    def __init__(self, config: SiteConfig) -> None:
        self.config = config
        self.warnings: list[str] = []  # about the walk as a whole
        self._parser = ListingParser(config.conventions)

    def read(self, pages: Iterable[Page]) -> list[Harvest]:
        """Saved pages: no request is made."""
        rules = self.config.books.rules
        found = (extract(rules, page) for page in pages)
        lists = (ListPage(got.document, wanted(got.records, rules.filters), got.miss) for got in found)
        return self.parsed([self.listed(page) for page in lists])

    async def crawl(self, client: Client, memory: Memory | None = None) -> AsyncGenerator[Harvest]:
        """The whole list, page by page. If it fails part-way, what came before is still given."""
        memory = memory or NoMemory()
        if self.config.conventions.day_first is None:
            self._parser.conventions = replace(self.config.conventions, day_first=memory.day_first)
        held: list[Harvest] = []  # until a later page shows whether 01/02 is in January
        try:
            async with aclosing(self._harvests(client, memory)) as harvests:
                async for harvest in harvests:
                    held += self.parsed([harvest])
                    memory.day_first = self._parser.conventions.day_first
                    if memory.day_first is not None or not awaits_day_order(held[0].all_listings):
                        for ready in [*self.parsed(held[:-1]), held[-1]]:
                            yield ready
                        held = []
        except FrontlistError:
            for ready in held:
                yield ready
            raise
        for ready in held:
            yield ready

    async def search(self, client: Client, terms: Mapping[str, str]) -> Answer:
        """Asks the site's own search if it can take these terms, and else reads its newest list page."""
        config = self.config
        book_list, values, answered = config.books, dict[str, str](), frozenset[str]()
        if config.search and any((asked := search_values(config.search, terms))[0].values()):
            book_list, (values, answered) = config.search, asked
        async with client.session(config.urls, Manners(config.delay, config.concurrency, retries=0)) as session:
            page = await Walk(book_list, session, config.encoding, values).first_page()
        (harvest,) = await asyncio.to_thread(lambda: self.parsed([self.listed(page)]))
        return Answer(harvest.all_listings, answered)

    async def _harvests(self, client: Client, memory: Memory) -> AsyncGenerator[Harvest]:
        config = self.config
        async with client.session(config.urls, Manners(config.delay, config.concurrency)) as session:
            walk = Walk(config.books, session, config.encoding, warnings=self.warnings)
            async with aclosing(in_order(partial(self._turn_pages, walk, memory), _PAGES_AHEAD)) as harvests:
                async for harvest in harvests:
                    yield harvest

    async def _turn_pages(self, walk: Walk, memory: Memory, line: Line[Harvest]) -> None:
        failure = None
        for url in walk.start_urls:
            try:
                async with aclosing(walk.pages(url)) as pages:
                    async for page in pages:
                        harvest = self.listed(page)
                        if memory.wants_pages:
                            harvest = replace(harvest, source=replace(page.source or page.page))
                        known = memory.recall(harvest.entries)
                        await line.add(self._completed(harvest, known, walk, memory))
                        if self.config.newest_first and known and all(known):
                            await line.taken()  # what becomes of these pages decides whether to go on
                            if memory.may_stop_early():
                                break
            except FrontlistError as error:
                failure = failure or error  # the other start addresses still get their turn
        if failure:
            raise failure

    def listed(self, listed: ListPage) -> Harvest:
        entries = [list_entry(record, listed.page, self.config.detail) for record in listed.records]
        return Harvest(listed.page.name, entries, listed.miss)

    async def _completed(self, harvest: Harvest, known: list[Remembered | None], walk: Walk, memory: Memory) -> Harvest:
        pairs = zip(harvest.entries, known, strict=True)
        jobs = (completed(entry, self.config.detail, old, walk, memory.wants_pages) for entry, old in pairs)
        return replace(harvest, entries=await asyncio.gather(*jobs))

    def parsed(self, harvests: list[Harvest]) -> list[Harvest]:
        self._parser.observe(entry.record for harvest in harvests for entry in harvest.entries)
        return [
            replace(harvest, listings=[self._parser.parse(entry.record, self.config.id) for entry in harvest.entries])
            for harvest in harvests
        ]
