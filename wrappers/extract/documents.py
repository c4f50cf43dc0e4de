"""Text to trees: HTML shaped as a browser would have it, XML without entities, and JSON."""

import json
from decimal import Decimal
from itertools import groupby
from typing import Any

from lxml import etree

_JSON = json.JSONDecoder(strict=False)


def parse_html(text: str) -> etree._Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser) if text.strip() else None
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
    parser = etree.XMLParser(
        encoding="utf-8", recover=True, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(text.lstrip().encode(errors="replace"), parser) if text.strip() else None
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
        case str():
            return value
        case float():
            return f"{Decimal(repr(value)):f}"
        case _:
            return json.dumps(value, ensure_ascii=False)
