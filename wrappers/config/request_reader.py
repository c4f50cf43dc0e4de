"""The request and the paging of a config, from XML."""

import json
import re
from dataclasses import replace

from lxml import etree
from yarl import URL

from wrappers.config.document import fault, number, single, text_of
from wrappers.config.rule_reader import read_value
from wrappers.config.types import Browser, Paging, RequestPlan, Token, Value
from wrappers.placeholders import PLACEHOLDER, fill

SEARCH_TERMS = ("query", "title", "author", "isbn")
_PAGING_TERMS = ("page", "offset", "cursor")


def read_request(parent: etree._Element) -> tuple[RequestPlan, Paging]:
    body, token = single(parent, "json"), single(parent, "token")
    request = RequestPlan(
        urls=tuple(read_url(element, text_of(element)) for element in parent.findall("url")),
        headers=_pairs(parent, "header"),
        form=_pairs(parent, "param"),
        json=None if body is None else _json_body(body),
        token=None if token is None else Token(read_url(token, str(token.get("url"))), read_value(token)),
        browser=read_browser(parent),
    )
    paging = _paging(parent)
    if not (paging.next or any(map(request.mentions, _PAGING_TERMS))):
        request = replace(request, urls=tuple(url + "{page}" if url.endswith("=") else url for url in request.urls))
    _check_placeholders(parent, request, paging)
    return request, paging


def read_browser(parent: etree._Element) -> Browser | None:
    element = single(parent, "browser")
    return None if element is None else Browser(element.get("wait"), element.get("click"))


def read_url(element: etree._Element, url: str) -> str:
    try:
        parsed = URL(fill(url, lambda _: "1"))
    except ValueError as error:
        raise fault(element, f"“{url}” is not a web address ({error})", "Copy it from the browser.") from error
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise fault(element, f"“{url}” is not a web address", "Start it with http:// or https://.")
    return url


def _pairs(parent: etree._Element, tag: str) -> tuple[tuple[str, str], ...]:
    return tuple((str(element.get("name")), text_of(element)) for element in parent.findall(tag))


def _json_body(element: etree._Element) -> str:
    if next(element.itersiblings("param"), next(element.itersiblings("param", preceding=True), None)) is not None:
        raise fault(element, "<json> and <param> cannot be combined", "A request has one body: keep one of them.")
    try:
        json.loads(fill(text_of(element), lambda _: "1"), strict=False)
    except (ValueError, RecursionError) as error:
        raise fault(element, f"the body is not JSON ({error})", "Check its quotes and commas.") from error
    return text_of(element)


def _paging(parent: etree._Element) -> Paging:
    def value(tag: str) -> Value | None:
        element = single(parent, tag)
        return None if element is None else read_value(element)

    first, last, cursor = number(parent, "beginPage"), number(parent, "endPage"), single(parent, "cursor")
    first = 1 if first is None else first
    if last is not None and last < first:
        raise fault(parent.findall("endPage")[0], "<endPage> comes before <beginPage>", "Swap them.")
    first_cursor = "" if cursor is None else cursor.get("first", "")
    return Paging(first, last, number(parent, "pageSize"), value("next"), value("cursor"), first_cursor, value("more"))


def _check_placeholders(parent: etree._Element, request: RequestPlan, paging: Paging) -> None:
    known = [*_PAGING_TERMS, "token", *(SEARCH_TERMS if parent.tag == "search" else ())]
    # A JSON body is left out: in GraphQL, {name} is a selection.
    for element in parent.iterchildren("url", "header", "param"):
        for name in PLACEHOLDER.findall(text_of(element)):
            if name not in known and not name.startswith("env:"):
                raise fault(element, f"{{{name}}} means nothing here", f"Use one of: {', '.join(known)}, env:NAME.")
    for element in parent.findall("header"):
        if not re.fullmatch(r"[\w-]+", str(element.get("name")), re.ASCII):
            raise fault(element, f"“{element.get('name')}” is not a header's name", "Leave out spaces and the colon.")
    needs = (
        ("offset", paging.size, "pageSize"),
        ("cursor", paging.cursor, "cursor"),
        ("token", request.token, "token"),
    )
    for name, given, tag in needs:
        if request.mentions(name) and not given:
            raise fault(parent, f"{{{name}}} is used without <{tag}>", f"Add <{tag}>.")
    turns = paging.next or any(map(request.mentions, _PAGING_TERMS)) or (request.browser and request.browser.click)
    if request.urls and not turns and paging.last is not None and paging.last > paging.first:
        remedy = "Put {page} where the number goes, or end the address with =."
        raise fault(parent.findall("url")[0], "the address has no place for the page number", remedy)
