"""Writing changes into a config's own text, so that its comments, order and spelling stay."""

from copy import deepcopy
from dataclasses import replace

from lxml import etree

from wrappers.config.document import config_text
from wrappers.config.types import SiteConfig
from wrappers.config.writer import config_xml

_NESTING = ("record", "group", "detail")
_INDENT = "  "


def patched(xml: bytes, before: SiteConfig, after: SiteConfig) -> bytes:
    """The file with whatever differs between the two configs written anew, and nothing else."""
    if before == after:
        return xml
    parser = etree.XMLParser(resolve_entities=False, no_network=True, strip_cdata=False)
    root = etree.fromstring(config_text(xml).encode(), parser)
    # A search that shares the list's rules goes on sharing them.
    old, new = (etree.fromstring(config_xml(replace(config, search=None)), parser) for config in (before, after))
    _patch(root, old, new)
    top = [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]
    return b"".join(etree.tostring(node, encoding="utf-8") + b"\n" for node in top)


def _patch(own: etree._Element, old: etree._Element, new: etree._Element) -> None:
    for name in dict.fromkeys([*old.keys(), *new.keys()]):
        if name not in new.attrib:
            own.attrib.pop(name, "")
        elif new.get(name) != old.get(name):
            own.set(name, new.attrib[name])
    for key in dict.fromkeys(map(_key, [*old, *new])):
        mine, was, now = ([child for child in parent if _key(child) == key] for parent in (own, old, new))
        if list(map(_canonical, was)) == list(map(_canonical, now)):
            continue
        if key[0] in _NESTING and len(mine) == len(was) == len(now) == 1:
            _patch(mine[0], was[0], now[0])
            continue
        if len(mine) == len(was) and list(map(_canonical, was)) == list(map(_canonical, now[: len(was)])):
            mine, now = [], now[len(was) :]  # only additions
        for element in now:
            _insert(own, deepcopy(element), own.index(mine[0]) if mine else _place(own, element))
        for element in mine:
            _remove(own, element)


def _key(element: etree._Element) -> tuple[object, str | None]:
    return element.tag, element.get("name") if element.tag in ("field", "group") else None


def _canonical(element: etree._Element) -> str:
    return etree.canonicalize(etree.tostring(element, encoding="unicode", with_tail=False), strip_text=True)


def _place(own: etree._Element, element: etree._Element) -> int:
    """After the last of the elements that the writer puts before it."""
    earlier = {_key(sibling) for sibling in element.itersiblings(preceding=True)}
    return max((index + 1 for index, child in enumerate(own) if _key(child) in earlier), default=len(own))


def _insert(parent: etree._Element, element: etree._Element, index: int) -> None:
    level = len(list(parent.iterancestors()))
    line = parent.text if len(parent) and parent.text else "\n" + _INDENT * (level + 1)
    etree.indent(element, _INDENT, level=level + 1)
    element.tail = line
    if not len(parent):
        parent.text, element.tail = line, "\n" + _INDENT * level
    elif index == len(parent):
        element.tail, parent[-1].tail = parent[-1].tail, line
    parent.insert(index, element)


def _remove(parent: etree._Element, element: etree._Element) -> None:
    if element.getnext() is None and (previous := element.getprevious()) is not None:
        previous.tail = element.tail
    parent.remove(element)
