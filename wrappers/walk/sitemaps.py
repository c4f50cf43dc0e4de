"""Going through a sitemap, and the sitemaps that it names."""

import zlib
from collections import deque
from collections.abc import AsyncGenerator, Callable
from dataclasses import replace

from wrappers.config.types import Rules
from wrappers.errors import ExtractError
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.extract.sitemaps import inner_sitemaps
from wrappers.fetch.client import Session
from wrappers.fetch.messages import Reply, Request

_ADDRESSES_AT_ONCE = 25  # so that books are stored as they come, not after 50,000 pages


async def walk_sitemaps(
    first: Request, rules: Rules, session: Session, may_go_on: Callable[[], bool]
) -> AsyncGenerator[Extracted]:
    waiting, asked, given = deque([first]), {first.url}, set[str]()
    while waiting:
        reply = await session.fetch(waiting.popleft())
        page = Page.decode(reply.url, _unpacked(reply, session.client.limits.reply_bytes))
        found = extract(rules, page)
        records = list({link: each for each in found.records if (link := str(each["link"][0])) not in given}.items())
        given.update(link for link, _ in records)
        for start in range(0, len(records), _ADDRESSES_AT_ONCE):
            yield replace(found, records=[record for _, record in records[start : start + _ADDRESSES_AT_ONCE]])
        for address in inner_sitemaps(page):
            if address not in asked and may_go_on():
                asked.add(address)
                waiting.append(Request(address))
    if not given:
        yield replace(found, miss=found.miss or "the sitemap has no address that <sitemap> accepts")


def _unpacked(reply: Reply, limit: int) -> bytes:
    """Sitemaps are often gzip files, which HTTP does not unpack."""
    if not reply.body.startswith(b"\x1f\x8b"):
        return reply.body
    unpacker = zlib.decompressobj(wbits=31)
    try:
        body = unpacker.decompress(reply.body, limit)
    except zlib.error as error:
        raise ExtractError("the sitemap's gzip file is damaged", where=reply.url) from error
    if not unpacker.eof:
        raise ExtractError("the sitemap is cut off, or larger than a reply may be", where=reply.url)
    return body
