"""The arrays in a JSON document, and the documents inside others: JSON in a script, and HTML in JSON."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from wrappers.config.types import Selector, Value
from wrappers.extract.page import Page
from wrappers.extract.values import read_values
from wrappers.learn.discovery.data.fields import Keys, expression

_DEEPEST = 12
_MOST_MEMBERS = 200  # these tell the shape of the rest
_MOST_ASSIGNMENTS = 40
_ASSIGNMENT = re.compile(r"""([A-Za-z_$][\w$]{0,60})["'\]]{0,2}\s*[=:(]\s*(?=\{\s*"|\[\s*\{\s*")""")
_PLAIN_NAME = re.compile(r"[\w/+-]+", re.ASCII)


def arrays(nodes: list[Any], keys: Keys = ()) -> Iterator[tuple[str, list[Any]]]:
    """Each array of objects, and each object of objects, with the JMESPath that selects its members."""
    if len(keys) > _DEEPEST:
        return
    members = [member for node in nodes if isinstance(node, list) for member in node][:_MOST_MEMBERS]
    if objects := [member for member in members if isinstance(member, dict)]:
        yield expression((*keys, None) if None in keys else keys), objects
        yield from arrays(objects, (*keys, None))
    mappings = [node for node in nodes if isinstance(node, dict)]
    names = list(dict.fromkeys(name for mapping in mappings for name in mapping))
    numbered = sum(any(map(str.isdigit, name)) for name in names)
    if len(mappings) == 1 and None not in keys and 2 * numbered > len(names):
        entries = [{"key": name, "value": mappings[0][name]} for name in names[:_MOST_MEMBERS]]
        yield f"entries({expression(keys)})", entries
        return
    for name in names[:_MOST_MEMBERS]:
        if inner := [mapping[name] for mapping in mappings if isinstance(mapping.get(name), dict | list)]:
            yield from arrays(inner, (*keys, name))


def embedded(page: Page) -> Iterator[tuple[Value, Page]]:
    """Each document inside the page, with the <within> step that leads to it."""
    steps = _markup_in(page.json, ()) if page.is_json else _json_in(page.tree)
    for step in dict.fromkeys(steps):
        if texts := read_values(step, page):
            yield step, replace(page, text=texts[0], content_type="")


def _markup_in(node: Any, keys: Keys) -> Iterator[Value]:
    if isinstance(node, str) and node.count("</") > 2:
        yield Value(Selector("json", expression(keys)))
    elif isinstance(node, dict) and len(keys) < 4:
        for name, inner in node.items():
            yield from _markup_in(inner, (*keys, name))


def _json_in(root: etree._Element) -> Iterator[Value]:
    for script in root.iter("script"):
        text, kind = script.text or "", script.get("type", "")
        if "json" not in kind:
            yield from _assignments(text)
        elif "ld+json" not in kind and _end_of_json(text.lstrip(), 0):
            name = "id" if _PLAIN_NAME.fullmatch(script.get("id", "")) else "type"
            if _PLAIN_NAME.fullmatch(script.get(name, "")):
                yield Value(Selector("css", f"script[{name}='{script.get(name)}']"))


def _assignments(script: str) -> Iterator[Value]:
    start = 0
    for _ in range(_MOST_ASSIGNMENTS):
        if not (found := _ASSIGNMENT.search(script, start)):
            return
        start = found.end()
        if end := _end_of_json(script, start):
            lead = r"\s*".join(map(re.escape, found[0].split()))
            yield Value(Selector("css", "script"), regex=rf"{lead}\s*([\[{{].*)")
            start = end


def _end_of_json(text: str, start: int) -> int | None:
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return None
