"""A list's records, each completed from its own page unless an earlier crawl already has it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Protocol

from wrappers.config.types import Detail
from wrappers.errors import ExtractError, FrontlistError
from wrappers.extract.page import Page
from wrappers.extract.records import extract, resolved
from wrappers.extract.values import fill_template
from wrappers.links import link_key
from wrappers.schema.types import RawRecord
from wrappers.walk.pages import Walk


@dataclass(frozen=True, slots=True)
class Remembered:
    fingerprint: str
    detail: RawRecord
    stale: bool = False


class Memory(Protocol):
    """What earlier crawls of the site found."""

    day_first: bool | None
    wants_pages: bool  # whether harvests and entries are to carry the pages that they were read from

    def recall(self, entries: Sequence["Entry"]) -> list[Remembered | None]: ...

    def may_stop_early(self) -> bool: ...


@dataclass
class NoMemory:
    day_first: bool | None = None
    wants_pages: bool = False

    def recall(self, entries: Sequence["Entry"]) -> list[Remembered | None]:
        return [None] * len(entries)

    def may_stop_early(self) -> bool:
        return False


@dataclass(frozen=True, slots=True)
class Entry:
    key: str  # recognises the entry on a later crawl
    fingerprint: str  # changes with the entry, and with the rules for its page
    found: RawRecord  # as it stands on the pages
    listed: RawRecord  # the list's part, with absolute links
    address: str | None = None  # of its own page
    detail: RawRecord = field(default_factory=dict)
    is_news: bool = False  # read anew and in full, so worth remembering
    warning: str | None = None
    page: Page | None = None  # its own, if that was fetched just now

    @property
    def is_unchanged(self) -> bool:
        return not self.is_news and not self.warning

    @property
    def record(self) -> RawRecord:
        return self.listed | self.detail


def list_entry(found: RawRecord, page: Page, detail: Detail | None) -> Entry:
    listed = resolved(found, page)
    address = next((link for link in listed.get("link", ()) if isinstance(link, str)), None)
    if detail and detail.url:
        address = fill_template(detail.url, listed, "", "link")
    fingerprint = hashlib.blake2b(f"({listed!r}, {_spelt_out(detail)})".encode(errors="replace"), digest_size=12)
    name = [listed.get(name) for name in ("id", "isbn", "title", "format")]
    return Entry(f"{link_key(address or '')} {name!a}", fingerprint.hexdigest(), found, listed, address)


@lru_cache(maxsize=64)
def _spelt_out(detail: Detail | None) -> str:
    return repr(detail)


async def completed(
    entry: Entry, detail: Detail | None, known: Remembered | None, walk: Walk, keep_page: bool = False
) -> Entry:
    """A page that fails costs a warning: the entry keeps the list's fields, and what its page said last time."""
    if known and known.fingerprint == entry.fingerprint and not known.stale:
        return replace(entry, detail=known.detail)
    if detail is None or not entry.address or not entry.address.startswith(("http:", "https:")):
        return replace(entry, is_news=True)
    try:
        page = await walk.fetch(walk.requests.follow(entry.address, walk.values), detail.browser)
        if keep_page:
            entry = replace(entry, page=replace(page))  # a copy, without the tree
        extracted = extract(detail.rules, page)
        if not extracted.records:
            raise ExtractError(f"<detail>: {extracted.miss}", where=page.url, remedy="Check its rules.")
    except FrontlistError as error:
        return replace(entry, detail=known.detail if known else {}, warning=str(error))
    found = extracted.records[0]
    return replace(entry, found=entry.found | found, detail=resolved(found, extracted.document), is_news=True)
