"""Running a selector on a node. The selector says how to read the node, so JSON may hold HTML, and HTML JSON."""

import re
from functools import lru_cache
from typing import Any, TypeAlias

import cssselect
import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature
from lxml import etree

from wrappers.config.types import Selector
from wrappers.errors import ExtractError
from wrappers.extract.documents import json_text, parse_html, parse_json
from wrappers.extract.labels import labelled
from wrappers.extract.page import Page

Node: TypeAlias = Any  # a Page, an element, a string or any JSON value

_PSEUDO_ELEMENT = re.compile(r"::(?:text|attr\(\s*([\w:.-]+)\s*\))\s*$")
_ROW_STEP = re.compile(r"((?:^|(?<=[(|])|\btable(?:\[[^\]]*\])*/|^\./)\s*)(?=tr\b)")
_PREFIX = re.compile(r"(?<![\w:.-])([A-Za-z_][\w.-]*):(?=[A-Za-z_*])")


class _Functions(Functions):
    @signature({"types": ["object", "array", "null"]})
    def _func_entries(self, mapping: object) -> list[dict[str, object]] | None:
        """For replies that are keyed by ISBN. PHP sends an empty object as an array."""
        if isinstance(mapping, dict):
            return [{"key": key, "value": value} for key, value in mapping.items()]
        return None if mapping is None else []


_JSON_OPTIONS = jmespath.Options(custom_functions=_Functions())


def select(selector: Selector, node: Node) -> list[Node] | None:
    """What the selector finds. None if nothing answers to it, which is not the same as JSON's empty list."""
    try:
        if selector.kind == "json":
            return _select_json(selector.expression, node)
        element = as_element(node)
        if selector.kind == "label":
            return labelled(element, selector.expression) or None
        return _select_markup(selector, element)
    except (etree.XPathError, JMESPathError) as error:
        raise ExtractError(f"{selector} cannot be run ({error})", remedy="Correct the selector.") from error


def syntax_error(selector: Selector) -> str | None:
    try:
        if selector.kind == "json":
            jmespath.compile(selector.expression)
        elif selector.kind != "label":
            # Run once, as XPath finds out about unknown functions only then.
            _select_markup(selector, etree.Element("html"))
    except (cssselect.SelectorError, etree.XPathError, JMESPathError) as error:
        return str(error).splitlines()[0].rstrip(":.")
    return None


def as_element(node: Node) -> etree._Element:
    if isinstance(node, etree._Element):
        return node
    return node.tree if isinstance(node, Page) else parse_html(json_text(node))


def _select_json(expression: str, node: Node) -> list[Node] | None:
    if isinstance(node, Page):
        node = node.json
    elif isinstance(node, etree._Element):
        try:
            node = parse_json("".join(node.itertext()))
        except ValueError:
            return None
    found = jmespath.search(expression, node, _JSON_OPTIONS)
    if found is None:
        return None
    return [item for item in found if item is not None] if isinstance(found, list) else [found]


def _select_markup(selector: Selector, element: etree._Element) -> list[Node] | None:
    for path in to_xpaths(selector):
        found = _compiled(path, _namespaces(path, element))(element)
        if isinstance(found, float):
            found = f"{found:.15g}" if found == found else ""  # NaN is XPath's word for no number
        if found:
            return found if isinstance(found, list) else [found]
    return None


@lru_cache(maxsize=4096)
def to_xpaths(selector: Selector) -> tuple[str, ...]:
    """The XPaths to try in turn. The second allows for the tbody that every table is given on parsing."""
    path = selector.expression
    if selector.kind == "css":
        pseudo = _PSEUDO_ELEMENT.search(path)
        path = cssselect.HTMLTranslator(xhtml=True).css_to_xpath(_PSEUDO_ELEMENT.sub("", path) or ":scope")
        if pseudo:
            path = f"({path})/" + (f"@{pseudo[1]}" if pseudo[1] else "text()")
        # A CSS name has no case in HTML, where the parser lowers every name, but has one in XML.
        lowered = re.sub(r"(?<=[:/])[A-Z]\w*", lambda name: name[0].lower(), path)
        paths = (path, lowered, re.sub(r"/(?=tr\b)", "/tbody/", lowered))
    else:
        # A field is read inside its record, also when its path starts with //.
        path = re.sub(r"^((?:[\w-]*\(\s*)*)//", r"\1.//", path)
        paths = (path, path, _ROW_STEP.sub(r"\1tbody/", path))
    return tuple(dict.fromkeys(paths))


def _namespaces(path: str, element: etree._Element) -> tuple[tuple[str, str], ...]:
    """Prefixes mean what the document says they mean, wherever it declares them."""
    prefixes = _prefixes(path)
    if not prefixes:
        return ()
    declared = element.nsmap
    if not all(prefix in declared for prefix in prefixes):
        declared = {node.prefix: etree.QName(node).namespace or "" for node in element.iter() if node.prefix} | declared
    return tuple((prefix, declared.get(prefix) or "urn:undeclared") for prefix in prefixes)


@lru_cache(maxsize=4096)
def _prefixes(path: str) -> tuple[str, ...]:
    return tuple(set(_PREFIX.findall(re.sub(r"""'[^']*'|"[^"]*"|::""", " ", path))) - {"xml"})


@lru_cache(maxsize=4096)
def _compiled(path: str, namespaces: tuple[tuple[str, str], ...]) -> etree.XPath:
    return etree.XPath(path, namespaces=dict(namespaces), regexp=False)
