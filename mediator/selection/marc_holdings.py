"""Holdings from MARC 21 and CNMARC records, in ISO 2709 or XML."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from xml.sax import SAXParseException
from xml.sax.expatreader import ExpatParser

from pymarc import Field, Record, XmlHandler
from pymarc.exceptions import BadSubfieldCodeWarning, PymarcException

from mediator.selection.held import Held, held_or_fault
from wrappers.errors import InputError
from wrappers.imports.catalogue_file import CatalogueFile
from wrappers.imports.rows import BadRow
from wrappers.schema.contributors.names import EAST_ASIAN
from wrappers.schema.text import clean

logging.getLogger("pymarc").setLevel(logging.ERROR)  # it warns of each missing indicator, which we do not read
warnings.filterwarnings("ignore", category=BadSubfieldCodeWarning)

_END_OF_RECORD = b"\x1d"
_BETWEEN_RECORDS = b"\xef\xbb\xbf\r\n\x00\x1a "
_LONGEST_RECORD = 99_999
_PIECE = 1 << 16
_PUNCTUATION = " /:;,=."


class _Tags(NamedTuple):
    isbn: str
    title: str
    subtitle: str  # subfields of the title, as are the next two
    part: str
    statement: str  # of responsibility
    edition: str
    authors: tuple[str, ...]


# In MARC 21, 010 is the Library of Congress's number, which now and then passes for an ISBN.
_MARC_21 = _Tags("020", "245", "b", "np", "c", "250", ("100", "110", "111", "700"))
_CNMARC = _Tags("010", "200", "e", "hi", "f", "205", ("700", "701", "710", "711"))


def read_binary(path: Path, encoding: str | None) -> Iterator[Held | BadRow]:
    for number, data in enumerate(_records(path), 1):
        place = f"record {number}"
        if data[:5] != b"%05d" % len(data):
            yield BadRow(place, "its length is not what its leader says; it was cut short, or saved again as text")
            continue
        try:
            yield _held(place, _decoded(data, encoding))
        except (PymarcException, ValueError, IndexError):
            yield BadRow(place, "it is damaged, or in an encoding that it does not declare")


def read_xml(file: CatalogueFile) -> Iterator[Held | BadRow]:
    handler = _Handler()  # type: ignore[no-untyped-call]
    parser, number = ExpatParser(namespaceHandling=1), 0
    parser.setContentHandler(handler)
    try:
        with file.text() as text:
            parser.feed(text.read(_PIECE).lstrip())
            while True:
                piece = text.read(_PIECE)
                parser.feed(piece, isFinal=not piece)
                for record in handler.take():
                    yield _held(f"record {(number := number + 1)}", record)
                if not piece:
                    return
    except (SAXParseException, KeyError) as error:
        fault = error.getMessage() if isinstance(error, SAXParseException) else "a field lacks its tag or code"
        where = f"{file.path}, line {parser.getLineNumber()}"
        raise InputError(f"it is not sound MARCXML ({fault})", where=where, remedy="Export it again.") from error


class _Handler(XmlHandler):
    def endElementNS(self, name: Any, qname: Any) -> None:  # noqa: N802
        with suppress(PymarcException):  # a leader whose spaces an editor has collapsed
            super().endElementNS(name, qname)  # type: ignore[no-untyped-call]

    def take(self) -> list[Record]:
        taken: list[Record] = self.records[:]
        self.records.clear()
        return taken


def _records(path: Path) -> Iterator[bytes]:
    """Cut at the terminator, not by the stated length, so that one bad record costs no other."""
    rest = b""
    with path.open("rb") as file:
        for piece in iter(partial(file.read, _PIECE), b""):
            *whole, rest = (rest[: _LONGEST_RECORD + 1] + piece).split(_END_OF_RECORD)
            yield from (data.lstrip(_BETWEEN_RECORDS) + _END_OF_RECORD for data in whole)
    if rest := rest.strip(_BETWEEN_RECORDS):
        yield rest


def _decoded(data: bytes, encoding: str | None) -> Record:
    """Records misstate their encoding too often to be asked. What is not UTF-8 is GBK in CNMARC, or else MARC-8."""
    data = data[:9] + b" " + data[10:]
    if not encoding and b"\x1b" not in data:  # an escape is MARC-8's way into other scripts
        with suppress(UnicodeDecodeError):
            data.decode()
            return Record(data, force_utf8=True)
    if not encoding and _tags(Record(data, to_unicode=False)) is _CNMARC:
        encoding = "gb18030"
    return Record(data, hide_utf8_warnings=True, file_encoding=encoding or "iso8859-1")


def _tags(record: Record) -> _Tags:
    return _CNMARC if "200" in record and "245" not in record else _MARC_21


def _name(field: Field, tags: _Tags) -> str:
    """CNMARC, like UNIMARC, may keep a person's given name apart in $b."""
    is_in_parts = tags is _CNMARC and field.tag.startswith("70")
    parts = [clean(part).rstrip(_PUNCTUATION) for part in field.get_subfields(*"ab" if is_in_parts else "a")]
    return ("" if EAST_ASIAN.match("".join(parts)) else ", ").join(filter(None, parts))


def _held(place: str, record: Record) -> Held | BadRow:
    if record.leader[5] == "d":
        return BadRow(place, "it is marked as deleted")
    tags = _tags(record)

    def values(tag: str, codes: str = "a") -> list[str]:
        texts = (text for field in record.get_fields(tag) for text in field.get_subfields(*codes))
        return [text for text in (clean(text).rstrip(_PUNCTUATION) for text in texts) if text]

    title = ": ".join([*values(tags.title)[:1], *values(tags.title, tags.subtitle)])
    title += "".join(f" ({part})" for part in values(tags.title, tags.part) if title)
    names = [_name(field, tags) for field in record.get_fields(*tags.authors)]
    authors = list(filter(None, names)) or values(tags.title, tags.statement)
    return held_or_fault(place, values(tags.isbn), title, "; ".join(authors), " ".join(values(tags.edition)))
