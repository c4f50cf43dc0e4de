"""The extraction rules of a config, from XML. Every selector and regex is compiled, so a typo fails at its line."""

from typing import cast

import regex
from lxml import etree

from wrappers.config.document import fault, flag, number, single, text_of
from wrappers.config.types import (
    Blocks,
    Field,
    Filter,
    Group,
    Records,
    Rules,
    Selector,
    SelectorKind,
    Sitemap,
    Span,
    Value,
    XQuery,
)
from wrappers.extract.selectors import syntax_error

_KINDS: tuple[SelectorKind, ...] = ("css", "xpath", "json", "label")


def read_list_rules(parent: etree._Element) -> Rules:
    record, pattern, sitemap, query = (single(parent, tag) for tag in ("record", "regex", "sitemap", "xquery"))
    given = [element for element in (record, pattern, sitemap, query) if element is not None]
    if len(given) > 1:
        raise fault(given[1], f"<{given[0].tag!s}> and <{given[1].tag!s}> cannot be combined", "Keep one of them.")
    if pattern is None and (block := next(parent.iterchildren("tag", "index"), None)) is not None:
        raise fault(block, f"<{block.tag!s}> needs a <regex>", "Add one, with a named group for each field.")
    records: Records | None = None
    if record is not None:
        records = _group(record)
    elif pattern is not None:
        records = _blocks(parent, pattern)
    elif sitemap is not None:
        records = Sitemap(_regex(sitemap))
    elif query is not None:
        records = XQuery(text_of(query))
    filters = tuple(
        Filter(str(element.get("field")), _regex(element) or "", keep=element.tag == "keep")
        for element in parent.iterchildren("keep", "skip")
    )
    return Rules(records, _within(parent), filters)


def read_detail_rules(detail: etree._Element) -> Rules:
    page = _group(detail)
    if (query := single(detail, "xquery")) is None:
        return Rules(page if page.fields else None, _within(detail))
    if page.fields:
        raise fault(query, "<xquery> and <field> cannot be combined", "Keep one of them.")
    return Rules(XQuery(text_of(query)), _within(detail))


def read_value(element: etree._Element) -> Value:
    value = Value(
        selector=_selector(element),
        constant=element.get("value"),
        omit=_checked(element, Selector("css", omit)) if (omit := element.get("omit")) else None,
        html=flag(element, "html"),
        regex=_regex(element),
        split=element.get("split") or None,
        minor_units=element.get("minorUnits"),
        template=element.get("template"),
        fallbacks=tuple(map(read_value, element.findall("fallback"))),
    )
    if not (value.selector or value.constant or value.regex or value.template):
        remedy = "Give it css, xpath, json, label, regex, value or template."
        raise fault(element, f"<{element.tag!s}> does not say where its value is", remedy)
    if value.minor_units and not value.minor_units.isdecimal():
        _checked(element, Selector(value.selector.kind if value.selector else "json", value.minor_units))
    return value


def _within(parent: etree._Element) -> tuple[Value, ...]:
    return tuple(map(read_value, parent.findall("within")))


def _group(element: etree._Element) -> Group:
    fields = tuple(
        _group(child) if child.tag == "group" else Field(str(child.get("name")), read_value(child))
        for child in element.iterchildren("field", "group")
    )
    selector, span = _selector(element), cast(Span | None, element.get("span"))
    if span and (selector is None or selector.kind == "json"):
        raise fault(element, "span needs css or xpath", "Select the elements that start or separate the records.")
    return Group(element.get("name", "record"), selector, fields, span)


def _selector(element: etree._Element) -> Selector | None:
    given = [Selector(kind, text.strip()) for kind in _KINDS if (text := element.get(kind)) is not None]
    if len(given) > 1:
        raise fault(element, f"both {given[0].kind} and {given[1].kind} are given", "Put one in a <fallback>.")
    return _checked(element, given[0]) if given else None


def _checked(element: etree._Element, selector: Selector) -> Selector:
    try:
        problem = syntax_error(selector)
    except (RecursionError, ValueError):
        problem = "it is nested too deeply, or holds too long a number"
    if problem:
        raise fault(element, f"{selector} is malformed ({problem})", "Correct the selector.")
    return selector


def _regex(element: etree._Element) -> str | None:
    pattern = element.get("regex")
    if pattern is not None:
        _compiled(element, pattern)
    return pattern


def _compiled(element: etree._Element, pattern: str) -> regex.Pattern[str]:
    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, ValueError) as error:
        raise fault(element, f"the regex is malformed ({error})", "Correct it, or escape the sign with \\.") from error


def _blocks(parent: etree._Element, element: etree._Element) -> Blocks:
    pattern = _compiled(element, text_of(element))
    names = tuple(element.get("fields", "").replace(",", " ").split())
    plain_groups = pattern.groups - len(pattern.groupindex)
    if not names and not pattern.groupindex:
        remedy = 'Name its groups, as in (?<title>.+?), or list them: <regex fields="link title author">.'
        raise fault(element, "the regex does not say which field each group is", remedy)
    if names and len(names) != plain_groups:
        cause = f"fields names {len(names)} groups, but the regex has {plain_groups}"
        raise fault(element, cause, "Give one name for each group; (?:…) groups without capturing.")
    tag = single(parent, "tag")
    if tag is None and (index := single(parent, "index")) is not None:
        raise fault(index, "<index> needs a <tag>", "Say which element to count, as in <tag>table</tag>.")
    return Blocks(pattern.pattern, None if tag is None else text_of(tag).lower(), number(parent, "index"), names)
