"""The six-element form: a regex over the HTML of chosen blocks."""

import html
import re
import time
from collections.abc import Iterator

import regex
from lxml import etree

from wrappers.config.types import Blocks
from wrappers.extract.documents import parse_html
from wrappers.extract.patterns import find_all
from wrappers.extract.text import squeeze, visible_text
from wrappers.extract.values import ADDRESS_FIELDS
from wrappers.limits import LIMITS
from wrappers.schema.types import RawRecord

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1|\Z)|<(?P<closing>/?)(?P<name>[a-z][\w:-]*+)[^>]*+>?", re.I | re.S
)
# Elements that need no end tag, with the containers that end them and inside which they may nest.
_SELF_ENDING = {"tr": ("table",), "td": ("table",), "li": ("ul", "ol"), "dd": ("dl",), "dt": ("dl",), "p": ()}

Span = tuple[int, int]


def block_records(rules: Blocks, source: str) -> list[RawRecord]:
    """People write a regex from a page's source or from the browser's inspector, so either spelling is tried."""
    matches = _matches(rules, source) or _matches(rules, _as_inspected(source))
    return [record for match in matches if (record := _record(rules, match))]


def _as_inspected(source: str) -> str:
    return etree.tostring(parse_html(source), method="html", encoding="unicode")


def _matches(rules: Blocks, source: str) -> list[regex.Match[str]]:
    spans = sorted(_spans(rules.tag, source)) if rules.tag else [(0, len(source))]
    if rules.index is not None:
        spans = spans[rules.index : rules.index + 1]
    deadline = time.monotonic() + LIMITS.regex_seconds
    taken = bytearray(len(source))
    matches = []
    # Inner blocks go first: in a layout table, the outer block would find the same text again.
    for span in sorted(spans, key=lambda span: span[1] - span[0]):
        for match in find_all(rules.regex, source, regex.IGNORECASE, span, deadline - time.monotonic()):
            if taken.find(1, *match.span()) < 0:
                taken[match.start() : match.end()] = b"\1" * len(match[0])
                matches.append(match)
    return sorted(matches, key=lambda match: match.start())


def _spans(tag: str, source: str) -> Iterator[Span]:
    containers = _SELF_ENDING.get(tag)
    levels: list[list[int]] = [[]]  # the starts of the open blocks, by container
    for found in _TAG.finditer(source):
        name, closing = (found["name"] or "").lower(), found["closing"]
        if name == tag:
            if levels[-1] and (closing or containers is not None):
                yield levels[-1].pop(), found.end() if closing else found.start()
            if not closing:
                levels[-1].append(found.start())
        elif name == "" and (found[1] or "").lower() == tag:
            yield found.span()
        elif containers and name in containers:
            if not closing:
                levels.append([])
            elif len(levels) > 1:
                yield from ((start, found.start()) for start in levels.pop())
    yield from ((start, len(source)) for level in levels for start in level)


def _record(rules: Blocks, match: regex.Match[str]) -> RawRecord:
    named = match.re.groupindex
    plain = (number for number in range(1, match.re.groups + 1) if number not in named.values())
    record: RawRecord = {}
    for name, number in sorted([*named.items(), *zip(rules.fields, plain, strict=False)], key=lambda pair: pair[1]):
        for capture in match.captures(number):
            if text := _address(capture) if name in ADDRESS_FIELDS else _text(capture):
                record.setdefault(name, []).append(text)
    return record


def _text(markup: str) -> str:
    return visible_text(parse_html(markup)) if "<" in markup else squeeze(html.unescape(markup))


def _address(markup: str) -> str:
    """As in an attribute, only a complete entity counts: `&copy=1` is a parameter."""
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), markup).strip()
