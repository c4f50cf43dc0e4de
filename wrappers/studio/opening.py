"""A draft from a pasted address, or from a site's config."""

import asyncio
import re
from dataclasses import replace
from urllib.parse import urlsplit

from wrappers.config.types import BookList, Paging, RequestPlan, Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.extract.text import squeeze
from wrappers.fetch.messages import Request
from wrappers.learn.discovery.found import Declined
from wrappers.learn.discovery.paging import discover_paging
from wrappers.learn.discovery.site import discover_site
from wrappers.studio.draft import Draft, Step
from wrappers.studio.marks import RefusedError, Sheet
from wrappers.studio.members import NO_FIELDS
from wrappers.studio.visits import Visits


async def discovered_draft(url: str, visits: Visits) -> Draft:
    """A page on which no books are found is still shown, so that they can be pointed out."""
    try:
        async with visits.session() as session:
            found = await discover_site(url, session)
    except Declined as declined:
        return await blank_draft(url, visits, declined)
    config, xml = found.config, found.xml
    if not visits.may_keep(config):
        config = replace(config, search=None)
        xml = config_xml(config)
    document = (await asyncio.to_thread(extract, config.books.rules, found.page)).document
    draft = await _draft(xml, config, document, visits, found.page)
    draft.doubts = found.discovery.doubts
    return draft


async def blank_draft(url: str, visits: Visits, declined: Declined | None = None) -> Draft:
    async with visits.session() as session:
        reply = await session.fetch(Request(url))
    page = await asyncio.to_thread(Page.decode, reply.url, reply.body, reply.content_type)
    if (rules := await asyncio.to_thread(_first_rules, page)) is None:
        raise declined or RefusedError("nothing-to-click")
    paging = await asyncio.to_thread(discover_paging, page) or Paging()
    host = urlsplit(url).hostname or "site"
    config = SiteConfig(id=host, name=host, books=BookList(RequestPlan((url,)), paging, rules))
    draft = await _draft(config_xml(config), config, page, visits, page)
    draft.doubts = [f"{declined.cause[:1].upper()}{declined.cause[1:]}."] if declined else []
    return draft


async def site_draft(xml: bytes, config: SiteConfig, visits: Visits) -> Draft:
    if (page := await visits.list_page(config, 0)) is None:
        raise RefusedError("nothing-to-click")
    draft = Draft(visits, xml, config, Step(config))
    await draft.add_sheet(page, "list")
    return draft


async def _draft(xml: bytes, config: SiteConfig, document: Page, visits: Visits, page: Page) -> Draft:
    if not visits.may_keep(config):
        raise RefusedError("steers")
    named = replace(config, name=_name_on(page) or config.name) if config.name == config.id else config
    draft = Draft(visits, xml, config, Step(named))
    await draft.add_sheet(document, "list")
    return draft


def _first_rules(page: Page) -> Rules | None:
    """A feed whose entries do not look like books is shown too: the operator may know better."""
    if Sheet(page, "list").is_clickable:
        return Rules(NO_FIELDS)
    return Rules() if page.is_xml and extract(Rules(), page).records else None


def _name_on(page: Page) -> str:
    """A first suggestion: titles mostly end with the site's name."""
    title = "" if page.is_json else squeeze(page.tree.findtext(".//title") or "")
    return re.split(r"\s+[|–—·:-]+\s+|[|｜_]", title)[-1][:80]
