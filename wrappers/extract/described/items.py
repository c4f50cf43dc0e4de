"""A page's schema.org items, from JSON-LD and from microdata, in the one shape of JSON-LD."""

from contextlib import suppress
from typing import Any, TypeAlias

from lxml import etree

from wrappers.extract.described.values import objects
from wrappers.extract.documents import parse_json
from wrappers.extract.effort import check_effort
from wrappers.extract.text import image_address, visible_text

Item: TypeAlias = dict[str, Any]
_MOST_NAMES = 10  # of one property


def embedded_items(root: etree._Element) -> list[Item]:
    return _json_ld(root) + _microdata(root)


def _json_ld(root: etree._Element) -> list[Item]:
    items = []
    for script in root.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            source = script.text or ""
            # Comment and CDATA marks may come first. One broken script does not spoil the others.
            with suppress(ValueError):
                for item in objects(parse_json(source.replace("<![CDATA[", "", 1).lstrip("<!-/* \t\r\n"))):
                    items += [item, *objects(item.get("@graph"))]
    return items


def _microdata(root: etree._Element) -> list[Item]:
    scopes: dict[etree._Element, Item] = {
        element: {"@type": element.get("itemtype", "").split()}
        for element in root.iter()
        if "itemscope" in element.attrib
    }
    outermost = [item for element, item in scopes.items() if "itemprop" not in element.attrib]
    for element in root.iterfind(".//*[@itemprop]"):
        check_effort()
        owner = next((scopes[above] for above in element.iterancestors() if above in scopes), None)
        if owner is not None:
            for name in element.get("itemprop", "").split()[:_MOST_NAMES]:
                owner.setdefault(name, []).append(scopes.get(element) or _value(element, name))
        elif element in scopes:
            outermost.append(scopes[element])
    return outermost


def _value(element: etree._Element, name: str) -> str:
    if stated := element.get("content") or element.get("datetime") or element.get("value"):
        return stated
    if element.tag == "img":
        return image_address(element) or ""
    # By the standard a link's value is its address, but sites mark linked names and titles this way too.
    if element.tag == "link" or name in ("url", "image", "availability"):
        return element.get("href") or visible_text(element)
    return visible_text(element)
