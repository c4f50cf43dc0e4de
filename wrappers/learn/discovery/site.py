"""An address to a whole config."""

from urllib.parse import urlsplit

from wrappers.config.types import BookList, Paging, RequestPlan, SiteConfig
from wrappers.extract.page import Page
from wrappers.extract.records import extract, resolved
from wrappers.fetch.client import Session
from wrappers.fetch.messages import Request
from wrappers.learn.discovery.found import SiteDiscovery
from wrappers.learn.discovery.lists import discover_list
from wrappers.learn.discovery.paging import discover_paging


async def discover_site(url: str, session: Session, site_id: str | None = None) -> SiteDiscovery:
    reply = await session.fetch(Request(url))
    page = Page.decode(reply.url, reply.body, reply.content_type)
    found = discover_list(page)
    site_id = site_id or (urlsplit(url).hostname or "site").replace(".", "-")
    books = BookList(RequestPlan((page.url,)), discover_paging(page) or Paging(), found.rules)
    records = [resolved(record, page) for record in extract(found.rules, page).records]
    return SiteDiscovery(SiteConfig(id=site_id, name=site_id, books=books), page, found, records)
