"""What a site is called, and what its pages take for granted."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from urllib.parse import urlsplit

from wrappers.config.types import SiteConfig
from wrappers.extract.book_page.names import PUBLISHER
from wrappers.extract.page import Page
from wrappers.learn.discovery.evidence import coverage, share
from wrappers.learn.kinds import letters
from wrappers.schema.dates import parse_date
from wrappers.schema.languages import parse_language
from wrappers.schema.prices import parse_price
from wrappers.schema.records import first_text
from wrappers.schema.text import clean
from wrappers.schema.types import Conventions, RawRecord

_BETWEEN_PARTS = re.compile(r"\s*[|｜»]\s*|\s[-–—:·]+\s|(?<=[^\x00-\x7f])[-_—]+|[-_—]+(?=[^\x00-\x7f])")
_HOUSE = re.compile(r"\b(?:Press|Publishing|Publishers|Verlag)$|出版社$|출판사?$")
_SCRIPTS = {"ko": "[\uac00-\ud7a3]", "ja": "[\u3041-\u30fa]", "zh": "[\u3400-\u9fff]"}
_CURRENCY_OF_PLACE = {"tw": "TWD", "hk": "HKD", "ca": "CAD", "au": "AUD", "nz": "NZD", "sg": "SGD", "uk": "GBP"}
_CURRENCY_OF_LANGUAGE = {"zh": "CNY", "ja": "JPY", "ko": "KRW"}
_STATED_CURRENCY = re.compile(r"(?:[cC]urrency[\"']?(?: content)?[=:] ?|currency = \{\"active\":)[\"']([A-Z]{3})[\"']")
_NOT_THE_NAME = frozenset({"www", "shop", "store", "book", "books", "api", "feed", "feeds", "m", "en"})


def site_id_for(url: str, name: str = "") -> str:
    """From the host's name; for a bare number, from the site's."""
    host = urlsplit(url).hostname or ""
    if host == "localhost" or not re.search("[a-z]{2}$", host) or ":" in host:
        return "-".join(re.findall(r"[^\W_]+", name.lower()))[:60] or "site"
    labels = host.split(".")[:-1] or [host]
    return re.sub(r"^\W+", "", next((label for label in labels if label not in _NOT_THE_NAME), labels[-1])) or "site"


def site_name(page: Page) -> str:
    host = (urlsplit(page.url).hostname or "").removeprefix("www.")
    if page.is_json:
        return host
    stated = page.tree.xpath("string(//meta[@property='og:site_name' or @name='application-name']/@content)")
    title = page.tree.findtext(".//title") or ""
    parts = [part for part in map(clean, _BETWEEN_PARTS.split(title)) if part][::-1]
    like_host = (part for part in parts if len(letters(part)) > 2 and letters(part)[:6] in letters(host))
    houses = (part for pattern in (_HOUSE, PUBLISHER) for part in parts if pattern.search(part))
    return (clean(str(stated)) or next(like_host, None) or next(houses, None) or next(iter(parts), host))[:80]


def described(config: SiteConfig, page: Page, records: Sequence[RawRecord]) -> SiteConfig:
    """The config with the site's name, language and currency, and the order of its list."""
    name, language = site_name(page) or config.id, _language(page, records)
    publisher = name if _HOUSE.search(name) and not coverage(records, "publisher") else None
    return replace(
        config,
        name=name,
        conventions=Conventions(language=language, currency=_currency(page, records, language), publisher=publisher),
        encoding=None if page.encoding.startswith("utf") or page.text.isascii() else page.encoding,
        newest_first=config.newest_first or _is_newest_first(records),
    )


def _declared_language(page: Page) -> str:
    return "" if page.is_json else page.tree.get("lang", "").lower()


def _language(page: Page, records: Sequence[RawRecord]) -> str | None:
    """The titles' script has the last word, as templates leave lang="en" on pages of any language."""

    def written_in(script: str) -> float:
        return share(records, lambda record: re.search(script, first_text(record, "title")))

    eastern = written_in("|".join(_SCRIPTS.values()))
    if eastern >= 0.8:
        return next(code for code, script in _SCRIPTS.items() if written_in(script) > 0.2)
    declared = parse_language(tag) if (tag := _declared_language(page)) else None
    return declared if not eastern and declared not in _SCRIPTS else None


def _currency(page: Page, records: Sequence[RawRecord], language: str | None) -> str | None:
    if stated := _STATED_CURRENCY.search(page.text):
        return stated[1]
    places = ((urlsplit(page.url).hostname or "").rpartition(".")[2], _declared_language(page).partition("-")[2])
    usual = next(filter(None, map(_CURRENCY_OF_PLACE.get, places)), _CURRENCY_OF_LANGUAGE.get(language or ""))
    prices = (parse_price(first_text(record, "price"), usual, language) for record in records)
    shown = {price.currency for price in prices if price}
    return shown.pop() if len(shown) == 1 else None


def _is_newest_first(records: Sequence[RawRecord]) -> bool:
    dates = [date for record in records if (date := parse_date(first_text(record, "published")))]
    return len(set(dates)) >= 5 and all(later >= earlier for later, earlier in pairwise(dates))
