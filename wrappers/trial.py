"""Trying a config on its site at little cost: a list page or two, and the first book's own page."""

from contextlib import AbstractAsyncContextManager, aclosing
from dataclasses import dataclass, replace

from wrappers.config.types import SiteConfig
from wrappers.errors import ExtractError
from wrappers.fetch.client import Client, Manners, Session
from wrappers.schema.types import Listing
from wrappers.walk.entries import completed
from wrappers.walk.pages import ListPage, Walk
from wrappers.walk.search_terms import search_values
from wrappers.wrapper import Harvest, Wrapper

_SAMPLED_PAGES = 2  # the second shows that pages turn


@dataclass(frozen=True, slots=True)
class Sample:
    """What each part of a config gave."""

    listings: list[Listing]
    query: str | None  # what the site's search was asked, if it has one
    found: list[Listing]
    tokens: set[str]
    detail_failure: str | None


async def try_first_page(config: SiteConfig, client: Client) -> Harvest:
    async with _session(config, client) as session:
        walk = Walk(config.books, session, config.encoding)
        return await _with_first_detail(Wrapper(config), await walk.first_page(), walk)


async def take_sample(config: SiteConfig, client: Client, query: str | None = None) -> Sample:
    """Two pages from each start address, the first book's page, and a search: by default, for that book."""
    wrapper = Wrapper(config)
    async with _session(config, client) as session:
        walks = [walk := Walk(config.books, session, config.encoding)]
        first, *later = [page for url in walk.start_urls for page in await _first_pages(walk, url)]
        harvests = [await _with_first_detail(wrapper, first, walk), *wrapper.parsed(list(map(wrapper.listed, later)))]
        listings = [listing for harvest in harvests for listing in harvest.all_listings]
        query = query or next((listing.title for listing in listings if config.search), None)
        found = []
        if config.search and query:
            values, _ = search_values(config.search, {"query": query})
            walks.append(search := Walk(config.search, session, config.encoding, values))
            found = wrapper.parsed([wrapper.listed(await search.first_page())])[0].all_listings
    tokens = {walk.values["token"] for walk in walks if "token" in walk.values}
    return Sample(listings, query, found, tokens, next((entry.warning for entry in harvests[0].entries), None))


def _session(config: SiteConfig, client: Client) -> AbstractAsyncContextManager[Session]:
    return client.session(config.urls, Manners(config.delay, config.concurrency, retries=0))


async def _first_pages(walk: Walk, url: str) -> list[ListPage]:
    taken: list[ListPage] = []
    async with aclosing(walk.pages(url)) as pages:
        while len(taken) < _SAMPLED_PAGES and (page := await anext(pages, None)):
            taken.append(page)
    return taken


async def _with_first_detail(wrapper: Wrapper, page: ListPage, walk: Walk) -> Harvest:
    harvest, detail = wrapper.listed(page), wrapper.config.detail
    first = [await completed(entry, detail, None, walk) for entry in harvest.entries[:1]]
    (harvest,) = wrapper.parsed([replace(harvest, entries=first + harvest.entries[1:])])
    if harvest.miss or (harvest.entries and not harvest.all_listings):
        cause = harvest.miss or first[0].warning or "no record has a title"
        raise ExtractError(cause, where=harvest.page, remedy="Check the rules against the page.")
    if detail:
        # The other records may have their titles on pages that were not fetched, so that is no cause for a warning.
        return replace(harvest, listings=list(filter(None, harvest.listings)))
    return harvest
