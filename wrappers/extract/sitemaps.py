"""A sitemap's addresses as records."""

from wrappers.config.types import Sitemap
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page
from wrappers.extract.patterns import find_all
from wrappers.schema.types import RawRecord


def sitemap_records(rules: Sitemap, page: Page) -> Extracted:
    if page.root_name not in ("urlset", "sitemapindex"):
        return Extracted([], page, "the page is not a sitemap")
    records: list[RawRecord] = [
        # The time of change is part of the entry, so that a changed page is read again.
        {"link": [address], "_changed": [entry.findtext("lastmod") or ""]}
        for entry in page.tree.iterfind("url")
        if (address := (entry.findtext("loc") or "").strip()) and (not rules.regex or find_all(rules.regex, address))
    ]
    return Extracted(records, page)


def inner_sitemaps(page: Page) -> list[str]:
    return [page.resolve(loc.text) for loc in page.tree.iterfind("sitemap/loc") if loc.text]
