"""Picks the reader for a page that has no rules."""

from wrappers.extract.described.feeds import FEED_ROOTS, read_feed
from wrappers.extract.described.opds_json import is_opds, read_opds
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page


def read_described(page: Page) -> Extracted:
    if page.root_name in FEED_ROOTS:
        return read_feed(page)
    if page.is_json and is_opds(page.json):
        return read_opds(page)
    return Extracted([], page, "the page is no feed and has no book metadata")
