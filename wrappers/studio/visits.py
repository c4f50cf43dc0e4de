"""Everything that the studio fetches, and the check that nothing pasted or discovered widens what may be fetched."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, aclosing, suppress
from dataclasses import dataclass

from yarl import URL

from wrappers.config.types import Detail, Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.errors import FetchError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.fetch.addresses import AddressRule
from wrappers.fetch.client import Client, Manners, Session
from wrappers.fetch.messages import Reply, Request
from wrappers.limits import MEGABYTE
from wrappers.links import resolve
from wrappers.studio.inert import imports
from wrappers.studio.marks import RefusedError
from wrappers.walk.pages import Walk

# Someone is waiting for a handful of pages, as their browser would load them.
_FOR_PAGES = Manners(delay=0.2, concurrency=2, retries=0)
_FOR_LOOKS = Manners(delay=0.05, concurrency=4, retries=0)
_LONGEST_ADDRESS = 2_000
_PICTURE_BYTES = 3 * MEGABYTE
_MOST_STYLES, _STYLE_SECONDS, _STYLE_BYTES = 16, 6, 2 * MEGABYTE


def pasted_address(text: str) -> str:
    """As people paste it: with spaces or brackets around it, or with no scheme."""
    text = text.strip().strip("<>\"'“”").strip()
    if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d)", text, re.IGNORECASE):
        text = f"https://{text}"
    try:
        url = URL(text)
    except ValueError:
        raise RefusedError("not-an-address") from None
    if url.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", url.raw_host or ""):
        raise RefusedError("not-an-address")
    if len(text) > _LONGEST_ADDRESS:
        raise RefusedError("long-address")
    if url.user or url.password:
        raise RefusedError("secret")
    return resolve("", text).replace("{", "%7B").replace("}", "%7D")  # in a config, braces would be placeholders


@dataclass(frozen=True)
class Visits:
    client: Client
    trusted: Sequence[str]  # the operator's own addresses, which may be private

    def session(self, manners: Manners = _FOR_PAGES) -> AbstractAsyncContextManager[Session]:
        return self.client.session(self.trusted, manners)

    def may_keep(self, config: SiteConfig) -> bool:
        """A saved config is the operator's word, so it may reach what it names and read secrets. A page's is not."""
        rule = AddressRule(self.trusted, self.client.settings)
        return rule.covers(config.urls) and b"{env:" not in config_xml(config)

    async def list_page(self, config: SiteConfig, number: int) -> Page | None:
        """The page with this number, from 0, reached as a crawl reaches it."""
        async with self.session() as session:
            walk = Walk(config.books, session, config.encoding)
            async with aclosing(walk.pages(walk.start_urls[0])) as pages:
                for _ in range(number):
                    await anext(pages, None)
                found = await anext(pages, None)
        return found.page if found else None

    async def book_pages(self, config: SiteConfig, addresses: Sequence[str]) -> list[Page]:
        """The first must arrive; the others only help the learner."""
        detail = config.detail or Detail()
        async with self.session() as session:
            walk = Walk(config.books, session, config.encoding)
            fetches = (walk.fetch(walk.requests.follow(address, {}), detail.browser) for address in addresses)
            pages = await asyncio.gather(*fetches, return_exceptions=True)
        if isinstance(pages[0], BaseException):
            raise pages[0]
        within = Rules(within=detail.rules.within)
        arrived = [page for page in pages if isinstance(page, Page)]
        return [extract(within, page).document if within.within else page for page in arrived]

    async def styles(self, addresses: Sequence[str]) -> dict[str, str]:
        """What has not come in a few seconds is done without."""
        found = dict.fromkeys(addresses[:_MOST_STYLES], "")

        async def text(address: str) -> str:
            with suppress(FetchError):
                return (await session.fetch(Request(address))).body[:_STYLE_BYTES].decode("utf-8-sig", "replace")
            return ""

        async def load(address: str) -> None:
            found[address] = css = await text(address)
            imported = await asyncio.gather(*(text(resolve(address, link)) for link in imports(css)[:4]))
            found[address] = "\n".join([*imported, css])

        with suppress(TimeoutError):
            async with self.session(_FOR_LOOKS) as session, asyncio.timeout(_STYLE_SECONDS):
                await asyncio.gather(*map(load, found))
        return found

    async def picture(self, address: str, page: Page) -> Reply | None:
        with suppress(FetchError):
            async with self.session(_FOR_LOOKS) as session:
                reply = await session.fetch(Request(address, (("Referer", page.url),)))
            return reply if len(reply.body) <= _PICTURE_BYTES and "html" not in reply.content_type else None
        return None
