"""One value rule on one node: select, read, cut, split, scale and fill the template."""

from decimal import Decimal

from lxml import etree

from wrappers.config.types import Selector, Value
from wrappers.extract.documents import json_text, parse_html
from wrappers.extract.effort import check_effort
from wrappers.extract.page import Page
from wrappers.extract.patterns import cut
from wrappers.extract.selectors import Node, select
from wrappers.extract.text import STRUCK, image_address, largest_source, link_address, squeeze, visible_text
from wrappers.placeholders import PLACEHOLDER, fill, fill_url
from wrappers.schema.types import RawRecord

ADDRESS_FIELDS = ("link", "cover")
KEPT_IN_PATH = "/:%?=&#@+,;"  # a value in a link's template may itself be a path


def read_values(value: Value, node: Node, name: str = "", record: RawRecord | None = None) -> list[str]:
    """`name` is the field's, which decides how an element is read; `record` feeds the template."""
    texts = finished(value, node, _sources(value, node, name))
    if value.template is not None:
        selects = value.selector or value.constant or value.regex
        filled = (fill_template(value.template, record or {}, text, name) for text in (texts if selects else [""]))
        texts = [text for text in filled if text]
    for fallback in value.fallbacks:
        texts = texts or read_values(fallback, node, name, record)
    return texts


def fill_template(template: str, record: RawRecord, value: str, name: str) -> str | None:
    """None where a field that the template needs is missing: half an address is worse than none."""

    def lookup(key: str) -> str | None:
        found = value if key == "value" else next(iter(record.get(key, ())), None)
        return found if isinstance(found, str) and found else None

    if not all(map(lookup, PLACEHOLDER.findall(template))):
        return None
    return fill_url(template, lookup, keep_in_path=KEPT_IN_PATH) if name in ADDRESS_FIELDS else fill(template, lookup)


def _sources(value: Value, node: Node, name: str) -> list[str]:
    if value.constant is not None:
        return [value.constant]
    if value.selector is None:
        return [read_node(node, "")] if value.regex else []
    return [read_node(found, name, value.omit) for found in select(value.selector, node) or ()]


def read_node(node: Node, name: str, omit: Selector | None = None) -> str:
    """The text of one selected node, as the field of this name reads it."""
    if isinstance(node, Page):
        return node.text
    if not isinstance(node, etree._Element):
        text = _read_image_attribute(node) if name == "cover" else json_text(node)
        # In a text node or an attribute, line ends are only the page's indentation.
        return squeeze(text) if isinstance(node, etree._ElementUnicodeResult) else text
    if name in ADDRESS_FIELDS and (address := (link_address if name == "link" else image_address)(node)):
        return address
    if node.tag == "meta":
        return node.get("content", "")
    if node.tag == "script":
        return node.text or ""
    if len(node):
        check_effort()  # elements that lie within each other are each read in full
    omitted = set(select(omit, node) or ()) if omit else set()
    if name == "price" and any(map(str.isdigit, current := visible_text(node, {*omitted, *node.iter(*STRUCK)}))):
        return current
    return visible_text(node, omitted)


def _read_image_attribute(node: Node) -> str:
    """`img/@src` is what people write, and on a lazy image it is only the placeholder."""
    if getattr(node, "attrname", None) == "src":
        return image_address(node.getparent()) or ""
    return largest_source(json_text(node))


def finished(value: Value, node: Node, texts: list[str]) -> list[str]:
    """The texts that were read from the node, cut, split and scaled."""
    if value.html:
        texts = [visible_text(parse_html(text)) for text in texts]
    if value.regex:
        texts = [part for text in texts for part in cut(value.regex, text)]
    if value.split:
        texts = [part for text in texts for part in text.split(value.split)]
    texts = [tidy for text in texts if (tidy := _tidy(text))]
    if value.minor_units:
        places = _decimal_places(value.minor_units, value, node)
        texts = [f"{Decimal(t).scaleb(-places):f}" if t.isdecimal() and len(t) < 20 else t for t in texts]
    return texts


def _tidy(text: str) -> str:
    return "\n".join(filter(None, map(squeeze, text.split("\n"))))


def _decimal_places(setting: str, value: Value, node: Node) -> int:
    if not setting.isdecimal():
        kind = value.selector.kind if value.selector else "json"
        setting = next(iter(read_values(Value(Selector(kind, setting)), node)), "")
    return int(setting) if setting.isdecimal() and len(setting) == 1 else 0
