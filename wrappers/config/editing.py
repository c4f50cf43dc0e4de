"""Changing part of a config file, and leaving the rest as its author wrote it."""

from pathlib import Path

from lxml import etree

from wrappers.config.document import config_text
from wrappers.config.reader import parse_config
from wrappers.config.types import SiteConfig
from wrappers.config.writer import config_xml
from wrappers.errors import ConfigError


def edited(xml: bytes, wanted: SiteConfig, folder: Path) -> bytes:
    """`xml`, from `folder`, with only the top-level elements replaced whose meaning differs. Comments stay."""
    before, after = (etree.fromstring(config_xml(c)) for c in (parse_config(xml, wanted.id, folder), wanted))
    root = etree.fromstring(config_text(xml).encode(), etree.XMLParser(resolve_entities=False, strip_cdata=False))
    for name in {*before.keys(), *after.keys()}:
        if (value := after.get(name)) is None:
            root.attrib.pop(name, "")
        elif value != before.get(name):
            root.set(name, value)
    for tag in dict.fromkeys(str(child.tag) for child in (*before, *after)):
        if _written(before, tag) != _written(after, tag):
            _replace(root, tag, after.findall(tag))
    result = etree.tostring(root.getroottree(), encoding="utf-8") + b"\n"
    try:
        # Where a platform's base would bring back what was taken away, the config is written out in full.
        return result if parse_config(result, wanted.id, folder) == wanted else config_xml(wanted)
    except ConfigError:
        return config_xml(wanted)


def _written(root: etree._Element, tag: str) -> list[bytes]:
    return [etree.tostring(child, with_tail=False) for child in root.findall(tag)]


def _replace(root: etree._Element, tag: str, new: list[etree._Element]) -> None:
    old = root.findall(tag)
    position = root.index(old[0]) if old else len(root)
    for child in old:
        root.remove(child)
    root[position:position] = new
    for child in root:
        if child in new or "\n" in (child.tail or ""):
            child.tail = (child.tail or "").rpartition("\n")[0] + ("\n" if child is root[-1] else "\n  ")
