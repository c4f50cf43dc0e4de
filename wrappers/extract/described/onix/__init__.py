"""ONIX for Books 2.1 and 3.x, with reference or short tags."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element

from wrappers.extract.described.onix.codes import NOT_A_LISTING
from wrappers.extract.described.onix.product import product_record
from wrappers.extract.described.onix.stream import read_parts
from wrappers.extract.described.onix.tags import text
from wrappers.schema.types import RawRecord


def read_onix(stream: BinaryIO) -> Iterator[tuple[int, RawRecord]]:
    """Each product with the line that it starts on. The bytes are UTF-8, whatever they declare.

    Raises InputError at the first fault in the XML, after the products that precede it.
    """
    header = Element("header")
    for line, part in read_parts(stream):
        if part.tag == "header":
            header = part
        elif text(part, "notificationtype") not in NOT_A_LISTING:
            yield line, product_record(part, header)
