"""Picks the reader for a page that has no rules."""

from io import BytesIO

from wrappers.errors import ExtractError, InputError
from wrappers.extract.described.feeds import FEED_ROOTS, read_feed
from wrappers.extract.described.metadata import read_metadata, related_link
from wrappers.extract.described.onix import read_onix
from wrappers.extract.described.opds_json import is_opds, read_opds
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page


def read_described(page: Page) -> Extracted:
    if page.root_name in FEED_ROOTS:
        return read_feed(page)
    if page.root_name == "onixmessage":
        return _read_onix_page(page)
    if page.is_json:
        return read_opds(page) if is_opds(page.json) else Extracted([], page, "the reply is JSON, but no OPDS feed")
    if records := read_metadata(page):
        return Extracted(records, page, next_link=related_link(page, "next") or None)
    return Extracted([], page, "the page is no feed and has no book metadata")


def _read_onix_page(page: Page) -> Extracted:
    try:
        return Extracted([record for _, record in read_onix(BytesIO(page.text.encode(errors="replace")))], page)
    except InputError as error:
        raise ExtractError(error.cause, where=f"{page.name or page.url}, {error.where}", remedy=error.remedy) from error
