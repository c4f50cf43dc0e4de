"""The shared schema's XML to records, streamed."""

from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from wrappers.errors import InputError
from wrappers.imports.rows import Row
from wrappers.schema.xml import raw_record


def own_xml_rows(utf8: BinaryIO) -> Iterator[Row]:
    elements = etree.iterparse(utf8, tag=("listing", "book"), encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        for _, element in elements:
            if element.find("listing") is None:  # a listing, or a book that has none
                yield Row(f"line {element.sourceline}", raw_record(element))
            parent = element.getparent()
            if parent is not None and parent.getparent() is None:
                element.clear()
                del parent[: parent.index(element)]
    except etree.XMLSyntaxError as error:
        raise InputError(f"the XML is malformed ({error.msg})", remedy="Mend it there, and import it again.") from error
