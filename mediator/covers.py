"""Covers, fetched by the server and kept, so that readers' browsers never contact a publisher."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

import filetype

from mediator.book import Book
from mediator.sites import SiteFolder
from wrappers.cache_folder import CacheFolder
from wrappers.errors import FetchError
from wrappers.fetch.client import Client, Manners
from wrappers.fetch.messages import Reply, Request
from wrappers.limits import LIMITS
from wrappers.schema.types import Listing

_RETRY_AFTER_SECONDS = 3600
_LONGEST_DELAY_SECONDS = 0.2  # a shelf is loaded while someone waits, as their browser would load it
_SHOWN_BY_BROWSERS = ("image/jpeg", "image/png", "image/gif", "image/webp", "image/avif", "image/bmp")
_SVG = "image/svg+xml"


@dataclass(frozen=True, slots=True)
class Cover:
    content_type: str
    image: bytes


class Covers:
    def __init__(self, folder: Path, sites: SiteFolder, client: Client) -> None:
        self._folder = CacheFolder(folder, LIMITS.cached_cover_bytes)
        self._sites = sites
        self._client = client
        self._downloads: dict[str, asyncio.Task[bytes]] = {}

    async def of(self, book: Book) -> Cover | None:
        """The book's own cover, or failing that any listing's."""
        for listing in sorted(book.listings, key=lambda listing: listing.cover != book.cover)[:3]:
            if listing.cover and (cover := await self._cover(listing, listing.cover)):
                return cover
        return None

    async def _cover(self, listing: Listing, address: str) -> Cover | None:
        key = f"{listing.source} {address}"
        kept = await asyncio.to_thread(_kept, self._folder.path(key))
        if kept is None:
            # One download serves all who ask, and outlives them, so that asking again and again costs a site nothing.
            if key not in self._downloads:
                self._downloads[key] = asyncio.create_task(self._download(key, listing, address))
            kept = await asyncio.shield(self._downloads[key])
        content_type, _, image = kept.partition(b"\n")
        return Cover(content_type.decode(), image) if image else None

    async def _download(self, key: str, listing: Listing, address: str) -> bytes:
        try:
            cover = await self._fetch(listing, address)
            kept = f"{cover.content_type}\n".encode() + cover.image if cover else b""
            await asyncio.to_thread(self._folder.put, key, kept)
            return kept
        finally:
            del self._downloads[key]

    async def _fetch(self, listing: Listing, address: str) -> Cover | None:
        site = self._sites.all().get(listing.source)
        config = site.config if site else None
        manners = Manners(min(config.delay if config else 1, _LONGEST_DELAY_SECONDS), concurrency=2, retries=0)
        # Some hosts demand the site's own Referer, and others refuse any.
        referers = [(("Referer", listing.link or address),), ()]
        async with self._client.session(config.urls if config else (), manners) as session:
            for headers in referers:
                try:
                    if cover := _as_cover(await session.fetch(Request(address, headers))):
                        return cover
                except FetchError as error:
                    if error.status is None:
                        break
        return None


def _kept(path: Path) -> bytes | None:
    """An empty file stands for a recent failure."""
    try:
        content = path.read_bytes()
        return content if content or time.time() - path.stat().st_mtime < _RETRY_AFTER_SECONDS else None
    except OSError:
        return None


def _as_cover(reply: Reply) -> Cover | None:
    content_type = filetype.guess_mime(reply.body) if reply.body else None
    if content_type in _SHOWN_BY_BROWSERS:
        return Cover(content_type, reply.body)
    return Cover(_SVG, reply.body) if reply.content_type.startswith(_SVG) else None
