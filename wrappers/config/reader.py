"""A config file to a SiteConfig."""

import re
from dataclasses import replace
from pathlib import Path

from lxml import etree
from w3lib.encoding import resolve_encoding

from wrappers.config.document import fault, flag, load_document, modest, parse_document, single
from wrappers.config.platforms import SHIPPED_CONFIGS, extended
from wrappers.config.request_reader import SEARCH_TERMS, read_browser, read_request, read_url
from wrappers.config.rule_reader import read_detail_rules, read_list_rules
from wrappers.config.schedule_reader import read_schedule
from wrappers.config.types import BookList, Detail, SiteConfig, Sitemap
from wrappers.schema.types import Conventions

_PACE = ("delay", "concurrency")


def read_config(path: Path) -> SiteConfig:
    """Raises ConfigError, with the file, the line and a remedy."""
    return _config(load_document(path), path)


def parse_config(xml: bytes, site_id: str, folder: Path = SHIPPED_CONFIGS) -> SiteConfig:
    """As if it were this site's file in `folder`, beside whose platforms/ it may stand."""
    name = f"{site_id}.xml"
    return _config(parse_document(xml, Path(name)), folder / name)


def _config(document: etree._Element, path: Path) -> SiteConfig:
    root = extended(document, path)
    books = BookList(*read_request(root), read_list_rules(root))
    config = SiteConfig(
        id=path.stem,
        name=root.get("name") or root.get("publisher") or path.stem,
        books=books,
        detail=_detail(root, books),
        search=_search(root, books),
        enabled=flag(root, "enabled", default=True),
        newest_first=flag(root, "newestFirst"),
        conventions=_conventions(root),
        encoding=_encoding(root),
        repair=root.get("repair", "auto").strip(),
    )
    if (fetch := single(root, "fetch")) is not None:
        delay, concurrency = (modest(fetch, fetch.get(name, str(getattr(config, name)))) for name in _PACE)
        config = replace(config, delay=float(delay), concurrency=int(concurrency))
    if (schedule := single(root, "schedule")) is not None:
        config = replace(config, schedule=read_schedule(schedule))
    return config


def _detail(root: etree._Element, books: BookList) -> Detail | None:
    element = single(root, "detail")
    if element is None:
        return Detail() if isinstance(books.rules.records, Sitemap) else None
    url = element.get("url")
    return Detail(read_detail_rules(element), url and read_url(element, url), read_browser(element))


def _search(root: etree._Element, books: BookList) -> BookList | None:
    element = single(root, "search")
    if element is None:
        return None
    (request, paging), rules = read_request(element), read_list_rules(element)
    if not request.urls or not any(map(request.mentions, SEARCH_TERMS)):
        remedy = "Give it a <url>, and put {query}, {title}, {author} or {isbn} in the request."
        raise fault(element, "<search> has no place for the search terms", remedy)
    if rules.records is None and not isinstance(books.rules.records, Sitemap):
        rules = replace(books.rules, filters=books.rules.filters + rules.filters)
    return BookList(replace(request, headers=request.headers or books.request.headers), paging, rules)


def _conventions(root: etree._Element) -> Conventions:
    currency, dates = root.get("currency", "").strip().upper(), root.get("dates")
    if currency and not re.fullmatch("[A-Z]{3}", currency):
        raise fault(root, f"“{currency}” is not a currency code", "Give three letters, such as GBP or CNY.")
    return Conventions(
        language=root.get("language"),
        currency=currency or None,
        publisher=root.get("publisher"),
        day_first=None if dates is None else dates.strip() == "day-first",
    )


def _encoding(root: etree._Element) -> str | None:
    name = root.get("encoding")
    if name is not None and resolve_encoding(name) is None:
        raise fault(root, f"“{name}” is not an encoding", "Give one such as utf-8, gbk, big5 or shift_jis.")
    return name
