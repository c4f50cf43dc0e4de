"""A SiteConfig to the shortest XML that reads back equal."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from lxml import etree

from wrappers.config.schedule_reader import UNIT_SECONDS
from wrappers.config.types import (
    Blocks,
    BookList,
    Browser,
    Detail,
    Field,
    Group,
    Paging,
    RequestPlan,
    Rules,
    Selector,
    SiteConfig,
    Sitemap,
    Value,
    XQuery,
)

_Elements = Iterator[etree._Element]


def config_xml(config: SiteConfig) -> bytes:
    """Defaults are left out. The id is the file's name, and so is not written."""
    conventions = config.conventions
    root = _element(
        "config",
        name=None if config.name == (conventions.publisher or config.id) else config.name,
        publisher=conventions.publisher,
        language=conventions.language,
        currency=conventions.currency,
        dates={True: "day-first", False: "month-first", None: None}[conventions.day_first],
        encoding=config.encoding,
        enabled=None if config.enabled else "false",
        newestFirst="true" if config.newest_first else None,
        repair=None if config.repair == "auto" else config.repair,
    )
    root.extend(_book_list(config.books))
    if config.detail:
        root.append(_detail(config.detail))
    if config.search:
        root.append(_search(config.search, config.books))
    root.extend(_pacing(config))
    etree.indent(root)
    return etree.tostring(root, encoding="utf-8") + b"\n"


def _element(tag: str, text: object = None, /, **attributes: object) -> etree._Element:
    element = etree.Element(tag, {name: str(given) for name, given in attributes.items() if given is not None})
    if text is not None:
        written = str(text)
        needs_escapes = ("<" in written or "&" in written) and tag in ("regex", "json", "xquery")
        element.text = etree.CDATA(written) if needs_escapes and "]]>" not in written else written
    return element


def _book_list(books: BookList) -> _Elements:
    yield from _request(books.request)
    yield from _paging(books.paging)
    yield from _rules(books.rules)


def _search(search: BookList, books: BookList) -> etree._Element:
    """What a search shares with the list is left for it to inherit."""
    inherited = len(books.rules.filters)
    if search.rules == replace(books.rules, filters=search.rules.filters):
        shares_filters = search.rules.filters[:inherited] == books.rules.filters
        if shares_filters and not isinstance(books.rules.records, Sitemap):
            search = replace(search, rules=Rules(filters=search.rules.filters[inherited:]))
    if search.request.headers == books.request.headers:
        search = replace(search, request=replace(search.request, headers=()))
    element = _element("search")
    element.extend(_book_list(search))
    return element


def _request(request: RequestPlan) -> _Elements:
    yield from (_element("url", url) for url in request.urls)
    yield from (_element("header", text, name=name) for name, text in request.headers)
    yield from (_element("param", text, name=name) for name, text in request.form)
    if request.json is not None:
        yield _element("json", request.json)
    if request.token:
        yield _value("token", request.token.value, url=request.token.url)
    yield from _browser(request.browser)


def _browser(browser: Browser | None) -> _Elements:
    if browser:
        yield _element("browser", wait=browser.wait, click=browser.click)


def _paging(paging: Paging) -> _Elements:
    first = None if paging.first == Paging().first else paging.first
    numbers = {"beginPage": first, "endPage": paging.last, "pageSize": paging.size}
    yield from (_element(tag, number) for tag, number in numbers.items() if number is not None)
    if paging.next:
        yield _value("next", paging.next)
    if paging.cursor:
        yield _value("cursor", paging.cursor, first=paging.first_cursor or None)
    if paging.more:
        yield _value("more", paging.more)


def _rules(rules: Rules) -> _Elements:
    yield from (_value("within", step) for step in rules.within)
    match rules.records:
        case Group() as group:
            yield _group("record", group)
        case XQuery(text):
            yield _element("xquery", text)
        case Sitemap(pattern):
            yield _element("sitemap", regex=pattern)
        case Blocks(pattern, tag, index, names):
            yield from (_element(name, given) for name, given in (("tag", tag), ("index", index)) if given is not None)
            yield _element("regex", pattern, fields=" ".join(names) or None)
    for rule in rules.filters:
        yield _element("keep" if rule.keep else "skip", field=rule.field, regex=rule.regex)


def _detail(detail: Detail) -> etree._Element:
    element = _element("detail", url=detail.url)
    element.extend(_browser(detail.browser))
    element.extend(_value("within", step) for step in detail.rules.within)
    if isinstance(detail.rules.records, Group):
        element.extend(_fields(detail.rules.records))
    elif isinstance(detail.rules.records, XQuery):
        element.append(_element("xquery", detail.rules.records.text))
    return element


def _group(tag: str, group: Group) -> etree._Element:
    element = _element(tag, name=group.name if tag == "group" else None, **_selector(group.selector), span=group.span)
    element.extend(_fields(group))
    return element


def _fields(group: Group) -> _Elements:
    for rule in group.fields:
        yield _value("field", rule.value, name=rule.name) if isinstance(rule, Field) else _group("group", rule)


def _value(tag: str, value: Value, **leading: object) -> etree._Element:
    element = _element(
        tag,
        **leading,
        **_selector(value.selector),
        value=value.constant,
        omit=value.omit and value.omit.expression,
        html="true" if value.html else None,
        regex=value.regex,
        split=value.split,
        minorUnits=value.minor_units,
        template=value.template,
    )
    element.extend(_value("fallback", fallback) for fallback in value.fallbacks)
    return element


def _selector(selector: Selector | None) -> dict[str, str]:
    return {selector.kind: selector.expression} if selector else {}


def _pacing(config: SiteConfig) -> _Elements:
    usual = SiteConfig(id=config.id, name=config.name, books=config.books)
    delay = None if config.delay == usual.delay else _decimal(config.delay)
    concurrency = None if config.concurrency == usual.concurrency else config.concurrency
    if delay or concurrency:
        yield _element("fetch", delay=delay, concurrency=concurrency)
    if (schedule := config.schedule) != usual.schedule:
        every = None if schedule.cron else _interval(schedule.every)
        jitter = None if schedule.jitter is None else _interval(schedule.jitter)
        yield _element("schedule", every=every, cron=schedule.cron, timezone=schedule.timezone, jitter=jitter)


def _interval(every: timedelta) -> str:
    """In the largest unit that divides it, or else the smallest that keeps it to four digits."""
    amounts = [(every.total_seconds() / seconds, unit[0]) for unit, seconds in UNIT_SECONDS.items()]
    fitting = [(amount, unit) for amount, unit in amounts if amount < 10_000]
    amount, unit = next((pair for pair in reversed(fitting) if pair[0].is_integer()), fitting[0])
    return f"{_decimal(amount)}{unit}"


def _decimal(number: float) -> str:
    return f"{Decimal(repr(number)).normalize():f}"
