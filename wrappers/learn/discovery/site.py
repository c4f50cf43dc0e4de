"""An address to a whole config: the list, its paging, its books' own pages and the site's search."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace

from wrappers.config.types import BookList, Detail, Paging, RequestPlan, SiteConfig
from wrappers.errors import FrontlistError
from wrappers.extract.page import Page
from wrappers.extract.records import extract, resolved, wanted
from wrappers.fetch.client import Session
from wrappers.learn.discovery.addresses import feed_links, is_home, list_links
from wrappers.learn.discovery.evidence import CONVINCING, LITTLE_EVIDENCE, Evidence, coverage, covers, facts
from wrappers.learn.discovery.found import Declined, Discovery, SiteDiscovery, Unproven
from wrappers.learn.discovery.identity import described, site_id_for, site_name
from wrappers.learn.discovery.lists import discover_list
from wrappers.learn.discovery.paging import discover_route, has_pager, plain_address
from wrappers.learn.discovery.platforms import find_platform
from wrappers.learn.discovery.visit import Visit
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

_LINKS_TRIED, _FEEDS_TRIED = 3, 2
_ONE_PAGE_ONLY = "The list seems to have more pages, but only the first can be read."


def discover_saved(page: Page, site_id: str) -> SiteDiscovery:
    """What can be told from the page alone, with no request."""
    site = _listed(page, discover_list(page), site_id)
    unread = not site.is_paged and has_pager(page)
    site = replace(site, discovery=site.discovery.doubting(*[_ONE_PAGE_ONLY] * unread))
    return replace(site, config=described(site.config, page, site.records))


async def discover_site(
    url: str, session: Session, site_id: str | None = None, *, vouched: bool = False
) -> SiteDiscovery:
    """Raises Declined if no list of books is found, and FetchError if the address gives no page.

    `vouched`: the site is known to list books.
    """
    visit = Visit(session, vouched)
    start = await visit.page(url)
    site_id = site_id or site_id_for(start.url, site_name(start))
    try:
        shown = await _find_list(visit, start, site_id)
    except Declined:
        # A page that scripts draw may still name its feed or its platform.
        site = await _for_machines(visit, start, site_id, None, [])
        if site is None:
            raise
        return replace(site, config=described(site.config, start, site.records))
    page = shown.page
    visit.encoding = described(shown.config, page, shown.records).encoding
    details = await visit.book_pages(shown.records, page)
    site = await _for_machines(visit, page, site_id, shown, details) or await _with_tried_paging(visit, shown)
    config = described(site.config, page, [*site.records, *details])
    if config.detail is None and _brings_more(details, site.records):
        config = replace(config, detail=Detail())
    search = config.search or await visit.search(page, shown.discovery.rules, shown.records)
    found = site.discovery
    if facts(details) & {"isbn", "publisher"}:
        doubts = [doubt for doubt in found.doubts if doubt != LITTLE_EVIDENCE]
        found = replace(found, doubts=doubts, sure=not doubts)
    return replace(site, config=replace(config, search=search), discovery=found)


def _listed(page: Page, found: Discovery, site_id: str) -> SiteDiscovery:
    route = discover_route(page)
    config = SiteConfig(id=site_id, name=site_id, books=BookList(RequestPlan(route.urls), route.paging, found.rules))
    read = extract(found.rules, page)
    records = [resolved(record, page) for record in wanted(read.records, found.rules.filters)]
    return SiteDiscovery(config, page, found, records)


async def _find_list(visit: Visit, start: Page, site_id: str) -> SiteDiscovery:
    """A home page shows a few books at best, so its link to the new ones goes first."""
    links = list_links(start)
    for link in links[:_LINKS_TRIED] if is_home(start.url) else ():
        with suppress(FrontlistError):
            return await _on_page(visit, await visit.page(link), site_id)
    try:
        return await _on_page(visit, start, site_id)
    except Declined as declined:
        if links and not is_home(start.url):
            declined.remedy = f"The books may be at {links[0]}"
        raise


async def _on_page(visit: Visit, page: Page, site_id: str) -> SiteDiscovery:
    try:
        return _listed(page, discover_list(page, vouched=visit.vouched), site_id)
    except Unproven as unproven:
        if not await visit.book_pages(unproven.records, page):
            raise
    return _listed(page, discover_list(page, vouched=True), site_id)


async def _for_machines(
    visit: Visit, page: Page, site_id: str, shown: SiteDiscovery | None, details: Sequence[RawRecord]
) -> SiteDiscovery | None:
    """The site's platform or feed, if it has the page's books, all that is known of them, and as many pages."""
    async with aclosing(_offers(visit, page, site_id)) as offers:
        async for offer in offers:
            if shown is None:
                if Evidence(offer.page).points(offer.records) >= CONVINCING and "isbn" in facts(offer.records):
                    return replace(offer, discovery=offer.discovery.doubting("The page itself shows no list of books."))
                continue
            known = facts(offer.records) | facts(details)
            goes_on = offer.is_paged or not shown.is_paged
            if covers(offer.records, shown.records) and known >= facts(shown.records) and goes_on:
                unproven = LITTLE_EVIDENCE in shown.discovery.doubts and "isbn" not in known
                return replace(
                    offer,
                    discovery=Discovery(offer.discovery.rules, [], [], True).doubting(*[LITTLE_EVIDENCE] * unproven),
                )
    return None


async def _offers(visit: Visit, page: Page, site_id: str) -> AsyncGenerator[SiteDiscovery]:
    platform = find_platform(page)
    if platform and (first := await visit.first_page(platform.config.books)) and first.records:
        found = Discovery(platform.config.books.rules, [], [], sure=True)
        records = [resolved(record, first.page) for record in first.records]
        yield SiteDiscovery(replace(platform.config, id=site_id), first.page, found, records, platform)
    for link in feed_links(page)[:_FEEDS_TRIED]:
        with suppress(FrontlistError):
            feed = await visit.page(link)
            if feed.is_xml or feed.is_json:
                yield _listed(feed, discover_list(feed, vouched=True), site_id)


async def _with_tried_paging(visit: Visit, site: SiteDiscovery) -> SiteDiscovery:
    """Paging is kept if it leads to other books."""
    books = site.config.books
    single = replace(books, request=RequestPlan((plain_address(site.page),)), paging=Paging())
    if books == single:
        return replace(
            site, discovery=site.discovery.doubting(*[_ONE_PAGE_ONLY] * (has_pager(site.page) and not site.is_paged))
        )
    known = {_key(record) for record in extract(books.rules, site.page).records}
    if any(_key(record) not in known for record in await visit.second_page(books, site.page)):
        return site
    if site.page.is_json and books.request.mentions("page") and "page" in site.page.url.lower():
        return site  # the list has one page today
    return replace(site, config=replace(site.config, books=single), discovery=site.discovery.doubting(_ONE_PAGE_ONLY))


def _key(record: RawRecord) -> tuple[str, str]:
    return first_text(record, "title"), first_text(record, "link")


def _brings_more(details: Sequence[RawRecord], records: Sequence[RawRecord]) -> bool:
    """A request for each book is worth it for a fact that the list lacks, or for the blurb."""
    has_blurb = coverage(details, "description") > 0.5 > coverage(records, "description")
    return has_blurb or bool(facts(details) - facts(records) - {"publisher"})
