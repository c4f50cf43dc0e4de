"""A draft from a pasted address, or from a site's config."""

import asyncio
from dataclasses import replace

from wrappers.config.types import BookList, RequestPlan, Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.fetch.client import Client
from wrappers.fetch.messages import Reply, Request
from wrappers.learn.discovery.found import LIST_REMEDY, Declined, SiteDiscovery
from wrappers.learn.discovery.identity import described, site_id_for
from wrappers.learn.discovery.paging import discover_route
from wrappers.learn.discovery.site import discover_site
from wrappers.studio.draft import Draft, Step
from wrappers.studio.marks import RefusedError, Sheet
from wrappers.studio.members import NO_FIELDS
from wrappers.studio.visits import Visits

_DISCOVERY_SECONDS = 90


async def discovered_draft(url: str, visits: Visits) -> Draft:
    """A page on which no books are found is still shown, so that they can be pointed out."""
    try:
        # Discovery learns between its requests, so it gets a thread, and with that a loop and a client of its own.
        found = await asyncio.to_thread(lambda: asyncio.run(_discover(url, replace(visits, client=Client()))))
    except Declined as declined:
        return await blank_draft(url, visits, declined)
    config, xml = found.config, found.xml
    if not visits.may_keep(config):
        config = replace(config, search=None)
        xml = config_xml(config)
    document = (await asyncio.to_thread(extract, config.books.rules, found.page)).document
    draft = await _new_draft(xml, config, document, visits)
    draft.doubts = found.discovery.doubts
    if document is not found.page or found.page.url != url:
        draft.passed_over = url
    return draft


async def blank_draft(url: str, visits: Visits, declined: Declined | None = None) -> Draft:
    async with visits.session() as session:
        reply = await session.fetch(Request(url))
    page, config = await asyncio.to_thread(_unmarked, reply)
    if config is None:
        raise declined or RefusedError("nothing-to-click")
    draft = await _new_draft(config_xml(config), config, page, visits)
    if declined:
        hint = [declined.remedy] if declined.remedy and declined.remedy != LIST_REMEDY else []
        draft.doubts = [f"{declined.cause[:1].upper()}{declined.cause[1:]}.", *hint]
    return draft


async def site_draft(xml: bytes, config: SiteConfig, visits: Visits) -> Draft:
    if (page := await visits.list_page(config, 0)) is None:
        raise RefusedError("nothing-to-click")
    return await _draft(xml, config, page, visits)


async def _discover(url: str, visits: Visits) -> SiteDiscovery:
    try:
        async with asyncio.timeout(_DISCOVERY_SECONDS), visits.session() as session:
            return await discover_site(url, session)
    except TimeoutError:
        raise RefusedError("slow") from None


def _unmarked(reply: Reply) -> tuple[Page, SiteConfig | None]:
    """A feed whose entries do not look like books is shown too: the operator may know better."""
    page = Page.decode(reply.url, reply.body, reply.content_type)
    is_feed = page.is_xml and bool(extract(Rules(), page).records)
    if not (is_feed or Sheet(page, "list").is_clickable):
        return page, None
    route, site_id = discover_route(page), site_id_for(page.url)
    books = BookList(RequestPlan(route.urls), route.paging, Rules(None if is_feed else NO_FIELDS))
    return page, described(SiteConfig(id=site_id, name=site_id, books=books), page, [])


async def _new_draft(xml: bytes, config: SiteConfig, page: Page, visits: Visits) -> Draft:
    if not visits.may_keep(config):
        raise RefusedError("steers")
    return await _draft(xml, config, page, visits)


async def _draft(xml: bytes, config: SiteConfig, page: Page, visits: Visits) -> Draft:
    draft = Draft(visits, xml, config, Step(config))
    await draft.add_sheet(page, "list")
    return draft
