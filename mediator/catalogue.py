"""The door that the web pages and the command line use. It only delegates."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing
from functools import cached_property
from pathlib import Path
from typing import Self

from mediator.book import Book
from mediator.clock import Clock, system_clock
from mediator.covers import Covers
from mediator.crawl.crawler import Crawler, OnPage
from mediator.crawl.health import SiteHealth, health, is_enabled
from mediator.crawl.oversight import Oversight
from mediator.crawl.scheduler import Scheduler
from mediator.home import Home
from mediator.importing import FileImport, ImportReport
from mediator.regroup.corrections import Corrections
from mediator.regroup.upkeep import settle
from mediator.search.finder import Results
from mediator.search.index import Search
from mediator.search.live import FanOut
from mediator.search.live_results import LiveResults
from mediator.search.query import Query
from mediator.search.service import SearchService
from mediator.selection.desk import Desk
from mediator.sites import Site, SiteFolder
from mediator.store import books, listings, sites
from mediator.store.database import Database
from mediator.store.runs import Run
from mediator.versions import ConfigVersions
from wrappers.errors import InputError
from wrappers.fetch.client import Client


class Catalogue:
    """A server passes `has_worker` and runs `keep_fresh`, so that all writing happens in other processes."""

    def __init__(self, home: Path | None = None, *, has_worker: bool = False, clock: Clock = system_clock) -> None:
        self.home = Home.open(home)
        self.sites = SiteFolder(self.home)
        self.clock = clock
        self._db = Database(self.home)
        self.versions = ConfigVersions(self.home, self.sites, self._db, clock)
        self.oversight = Oversight(self.home, self._db, clock)
        self.corrections = Corrections(self._db)
        self.index = SearchService(self.home, self._db, has_worker)
        self._indexer, self._finder = self.index.indexer, self.index.finder
        self.desk = Desk(self.home, self._db, self._finder, clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.index.close()
        self._db.close()

    def search(self, search: Search) -> Results:
        return self._finder.search(search)

    def matching_books(self, query: Query) -> Iterator[Book]:
        return self._finder.stream(Search(query, limit=None, facets=False))

    def suggest(self, text: str) -> str | None:
        return self.index.suggest(text)

    def book(self, book_id: int) -> Book | None:
        return books.find(self._db, book_id)

    def book_count(self) -> int:
        return books.count(self._db)

    def listing_counts(self) -> dict[str, int]:
        return listings.counts(self._db)

    async def ask_sites(self, query: Query) -> AsyncGenerator[LiveResults]:
        """The live results so far: at once, and again as each site answers."""
        asked = self.enabled_sites()
        results = LiveResults(self._db, query, self.clock(), waiting=list(asked))
        yield results
        async with aclosing(FanOut(self._db, self._client, self.clock).ask(asked, query)) as answers:
            async for answer in answers:
                await asyncio.to_thread(results.add, answer)
                yield results

    @cached_property
    def covers(self) -> Covers:
        return Covers(self.home.cache / "covers", self.sites, self._client)

    def health(self) -> list[SiteHealth]:
        return [self.health_of(site) for site in self.sites.all().values()]

    def health_of(self, site: Site) -> SiteHealth:
        return health(self.home, self._db, site, self.clock())

    def enabled_sites(self) -> list[Site]:
        return [site for site in self.sites.all().values() if is_enabled(self._db, site)]

    def due_sites(self) -> list[Site]:
        return [status.site for status in self.health() if status.due]

    def set_enabled(self, site: Site, enabled: bool) -> None:
        sites.set_enabled(self._db, site.id, enabled)

    def request_crawl(self, site: Site) -> None:
        """Makes the site due, so that a running server crawls it at once."""
        sites.request_crawl(self._db, site.id, self.clock())

    async def crawl(
        self, chosen: Sequence[Site], full: bool = False, on_page: OnPage = lambda *_: None
    ) -> dict[str, Run | None]:
        crawler = Crawler(self.home, self._db, self._indexer, self.versions, self.desk, self.enabled_sites, self.clock)
        return await crawler.crawl(chosen, full, on_page)

    def take_in(self, file_import: FileImport) -> ImportReport:
        try:
            with self.home.lock("import"):
                report = file_import.run(self._db, self.clock())
        except InputError:  # what came before a fault in the file is kept
            self.do_chores()
            raise
        self.do_chores()
        return report

    def mend_index(self) -> None:
        self._indexer.catch_up()

    def do_chores(self) -> None:
        """Whatever merging, indexing and announcing is left to do."""
        settle(self._db)
        self.mend_index()
        self.desk.send_news()

    async def keep_fresh(self) -> None:
        await Scheduler(
            self.home, self.health, lambda: self._indexer.needs_work() or self.desk.has_news_to_send()
        ).run()

    @cached_property
    def _client(self) -> Client:
        return Client()
