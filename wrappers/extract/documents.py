"""Text to trees: HTML shaped as a browser would have it, XML without entities, and JSON."""

import json
from collections.abc import Callable
from decimal import Decimal
from itertools import groupby
from typing import Any

from lxml import etree

from wrappers.errors import ExtractError
from wrappers.extract.effort import SMALLER_PAGES
from wrappers.limits import LIMITS

_JSON = json.JSONDecoder(strict=False)
_OPTIONS: dict[str, Any] = {"encoding": "utf-8", "remove_comments": True, "remove_pis": True}
_HTML_OPTIONS = _OPTIONS | {"huge_tree": True}
_XML_OPTIONS = _OPTIONS | {"recover": True, "resolve_entities": False, "no_network": True}
_HARMLESS_CHARACTERS = 300_000  # too few for a tree that takes long to build


class _Census:
    """Counts without building. A tree takes fifty times its text in memory, and attributes take quadratic time."""

    def __init__(self, most_elements: int) -> None:
        self._most_elements = most_elements
        self._elements = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > self._most_elements:
            raise ExtractError(f"the page has over {self._most_elements:,} elements", remedy=SMALLER_PAGES)
        if len(attributes) > LIMITS.element_attributes:
            raise ExtractError(f"an element of the page has over {LIMITS.element_attributes:,} attributes")

    def close(self) -> None:
        pass


def _tree(text: str, parser: Callable[..., Any], options: dict[str, Any], most_elements: int) -> etree._Element | None:
    if not text.strip():
        return None
    source = text.encode(errors="replace")
    if len(text) > _HARMLESS_CHARACTERS:
        etree.fromstring(source, parser(target=_Census(most_elements), **options))
    root: etree._Element | None = etree.fromstring(source, parser(**options))
    return root


def parse_html(text: str) -> etree._Element:
    root = _tree(text, etree.HTMLParser, _HTML_OPTIONS, LIMITS.html_elements)
    if root is None:
        return etree.Element("html")
    _gather_strays(root)
    for table in root.iter("table"):
        _add_tbody(table)
    return root


def _gather_strays(root: etree._Element) -> None:
    """Moves what follows </body> or </html> into the body."""
    body = root.find("body")
    if body is None:
        body = etree.SubElement(root, "body")
    body.extend(list(body.itersiblings()))
    for extra in root.itersiblings():
        for part in extra.findall("body") or [extra]:
            body.extend(list(part))


def _add_tbody(table: etree._Element) -> None:
    for is_row, run in [(key, list(run)) for key, run in groupby(table, lambda child: child.tag == "tr")]:
        if is_row:
            tbody = table.makeelement("tbody")
            run[0].addprevious(tbody)
            tbody.extend(run)


def parse_xml(text: str) -> etree._Element:
    """Elements in a default namespace lose it, so that selectors spell names as the document does."""
    root = _tree(text.lstrip(), etree.XMLParser, _XML_OPTIONS, LIMITS.xml_elements)
    if root is None:
        return etree.Element("empty")
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iter():
        if element.prefix is None and str(element.tag).startswith("{"):
            element.tag = str(element.tag).rpartition("}")[2]
    return root


def parse_json(text: str) -> Any:
    """Reads the value that the text starts with, so a script's closing `;` does no harm. Raises ValueError."""
    try:
        return _JSON.raw_decode(text.lstrip())[0]
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def json_text(value: object) -> str:
    match value:
        case str():  # JSON can spell half a character, which no file or database takes
            return value if value.isascii() else value.encode(errors="replace").decode()
        case float():
            return f"{Decimal(repr(value)):f}"
        case _:
            return json.dumps(value, ensure_ascii=False)
