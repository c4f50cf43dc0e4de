"""Trying a config on its site at the least cost: the first list page, and the first book's own page."""

from dataclasses import replace

from wrappers.config.types import SiteConfig
from wrappers.errors import ExtractError
from wrappers.fetch.client import Client, Manners
from wrappers.walk.entries import completed
from wrappers.walk.pages import Walk
from wrappers.wrapper import Harvest, Wrapper


async def try_first_page(config: SiteConfig, client: Client) -> Harvest:
    wrapper = Wrapper(config)
    async with client.session(config.urls, Manners(config.delay, config.concurrency, retries=0)) as session:
        walk = Walk(config.books, session, config.encoding)
        harvest = wrapper.listed(await walk.first_page())
        first = [await completed(entry, config.detail, None, walk) for entry in harvest.entries[:1]]
    (harvest,) = wrapper.parsed([replace(harvest, entries=first + harvest.entries[1:])])
    if harvest.miss or (harvest.entries and not harvest.all_listings):
        cause = harvest.miss or first[0].warning or "no record has a title"
        raise ExtractError(cause, where=harvest.page, remedy="Check the rules against the page.")
    return harvest
