"""Raw records as XML, for records that need not be books."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from wrappers.schema.text import clean
from wrappers.schema.types import RawRecord


def write_records(records: Iterable[tuple[str, RawRecord]]) -> Iterator[bytes]:
    """Each record comes with the name of its page."""
    yield b'<?xml version="1.0" encoding="utf-8"?>\n<records>\n'
    for page, record in records:
        element = _fill(etree.Element("record", page=clean(page)), record)
        etree.indent(element, level=1)
        yield b"  " + etree.tostring(element, encoding="utf-8") + b"\n"
    yield b"</records>\n"


def _fill(element: etree._Element, record: RawRecord) -> etree._Element:
    for name, values in record.items():
        for value in values:
            if is_element_name(name):
                child = etree.SubElement(element, name)
            else:
                child = etree.SubElement(element, "field", name=name)
            if isinstance(value, str):
                child.text = "\n".join(map(clean, value.split("\n")))
            else:
                _fill(child, value)
    return element


def is_element_name(name: str) -> bool:
    return re.fullmatch(r"[A-Za-z_\u4e00-\u9fa5][A-Za-z0-9_\u4e00-\u9fa5.-]*", name) is not None


def read_record(element: etree._Element) -> RawRecord:
    """A child with children of its own is a member of a group."""
    record: RawRecord = {}
    for child in element.iterchildren("*"):
        tag = etree.QName(child).localname
        if value := read_record(child) if len(child) else (child.text or "").strip():
            record.setdefault(child.get("name", tag) if tag == "field" else tag, []).append(value)
    return record
