"""A file of books in any format that we read. The content says which, not the name."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from w3lib.encoding import html_to_unicode

from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.imports.delimited import delimited_grid
from wrappers.imports.json_lines import json_array_rows, json_line_rows
from wrappers.imports.own_xml import own_xml_rows
from wrappers.imports.rows import BadRow, Row
from wrappers.imports.tables import table_rows
from wrappers.limits import LIMITS, MEGABYTE

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_ARRAY = re.compile(r"\s*\[\s*\{")
_JSON_LINES = re.compile(r"\s*(?:[#/`].*\n\s*)*\{")  # maybe under a comment
_SAMPLE_LINES = 200
_LONGEST_SAMPLE_LINE = 20 * MEGABYTE


class CatalogueFile:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path
        self._encoding = encoding
        with self._explained(), path.open("rb") as file:
            self._start = file.read(4)
            if path.stat().st_size > LIMITS.import_bytes:
                raise InputError(f"it is larger than {LIMITS.import_bytes // MEGABYTE} MB", remedy="Split it.")
            if not self._start:
                raise InputError("it is empty", remedy="Check that it was saved.")

    @property
    def is_xml(self) -> bool:
        return self._start not in _WORKBOOK_MARKS and bool(self._head.root_name)

    def rows(self, needs: Sequence[str] = ("title",)) -> Iterator[Row | BadRow]:
        """Streamed, and may be asked for again. A table's header must name one of `needs`."""
        with self._explained():
            if self._start in _WORKBOOK_MARKS:
                from wrappers.imports.workbooks import workbook_rows

                yield from workbook_rows(self.path, needs)
                return
            with self.text() as text:
                if self.is_xml:
                    yield from self._xml_rows(text)
                elif _JSON_ARRAY.match(self._head.text):
                    yield from json_array_rows(text)
                elif _JSON_LINES.match(self._head.text):
                    yield from json_line_rows(text)
                else:
                    yield from table_rows(delimited_grid(text, needs), needs)

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        with self.path.open(encoding=self.encoding, errors="replace") as text:
            if text.read(1) != "\ufeff":
                text.seek(0)
            yield text

    @cached_property
    def encoding(self) -> str:
        """Judged by the first line, which may declare it, and the first lines that can show it."""
        with self.path.open("rb") as file:
            lines = iter(partial(file.readline, _LONGEST_SAMPLE_LINE), b"")
            sample = next(lines) + b"".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))
        return self._encoding or html_to_unicode(None, sample)[0]

    @cached_property
    def _head(self) -> Page:
        with self.text() as text:
            return Page("", text.read(4000))

    def _xml_rows(self, text: TextIO) -> Iterator[Row]:
        utf8 = cast(BinaryIO, _Utf8(text))
        if self._head.root_name == "onixmessage":
            from wrappers.extract.described.onix import read_onix

            return (Row(f"line {line}", record) for line, record in read_onix(utf8))
        if self._head.root_name == "books":
            return own_xml_rows(utf8)
        remedy = "Import takes ONIX or Frontlist's own XML; a page or a feed is read by a site config."
        raise InputError(f"it is markup that starts with <{self._head.root_name}>", remedy=remedy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"cannot be read ({error.strerror})", where=str(self.path), remedy="Check the path."
            ) from error
        except InputError as error:
            error.where = ", ".join(filter(None, (str(self.path), error.where)))
            raise


class _Utf8:
    """Text as the bytes that an XML parser streams from. The declaration, now untrue, is dropped."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self._started = False

    def read(self, size: int = -1) -> bytes:
        chunk = self._text.read(size)
        if not self._started and chunk.lstrip().startswith("<?xml"):
            declaration, mark, rest = chunk.partition("?>")
            chunk = "\n" * declaration.count("\n") + rest if mark else chunk
        self._started = True
        return chunk.encode()
