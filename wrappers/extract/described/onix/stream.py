"""An ONIX message cut into its header and products, one in memory at a time.

Expat, unlike libxml2, counts lines exactly past 65,535 and names each entity that it has no declaration for.
It opens no DTD and no external entity unless it is given a handler for them.
"""

import codecs
import re
from collections.abc import Iterator
from html.entities import html5
from typing import BinaryIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from wrappers.errors import InputError
from wrappers.extract.described.onix.tags import reference_name
from wrappers.limits import LIMITS

_CHUNK_BYTES = 1 << 16
_DEEPEST = 100
_MOST_GROWTH = 5
_PARTS = ("header", "product")
# Word processors leave these in descriptions, and XML forbids them.
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\r"))
_CONTROLS_AS_SPACES = bytes.maketrans(_CONTROLS, b" " * len(_CONTROLS))
_REMEDY = "Mend the file there, or ask its sender for a new copy."


def read_parts(stream: BinaryIO) -> Iterator[tuple[int, Element]]:
    chunk = stream.read(_CHUNK_BYTES).removeprefix(codecs.BOM_UTF8)
    blank = len(chunk) - len(chunk.lstrip())
    cutter = _Cutter(lines_before=chunk.count(b"\n", 0, blank))
    chunk = chunk[blank:]
    while True:
        try:
            cutter.feed(chunk)
        except InputError:
            yield from cutter.take()
            raise
        yield from cutter.take()
        if not chunk:
            return
        chunk = stream.read(_CHUNK_BYTES)


class _Cutter:
    def __init__(self, lines_before: int) -> None:
        self._lines_before = lines_before
        self._finished: list[tuple[int, Element]] = []
        self._builder: TreeBuilder | None = None
        self._depth = self._part_depth = self._part_line = self._part_elements = 0
        self._parser = expat.ParserCreate("utf-8")
        self._parser.buffer_text = True
        # With a DTD presumed but unread, an undeclared entity is skipped instead of being an error.
        self._parser.UseForeignDTD(True)
        self._parser.SkippedEntityHandler = self._entity
        self._parser.EntityDeclHandler = self._declaration
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end

    def feed(self, chunk: bytes) -> None:
        """An empty chunk ends the file."""
        try:
            self._parser.Parse(chunk.translate(_CONTROLS_AS_SPACES), not chunk)
        except expat.ExpatError as error:
            fault = expat.ErrorString(error.code) if chunk else "it ends too early"
            raise self._error(f"the XML is malformed ({fault})") from error

    def take(self) -> list[tuple[int, Element]]:
        finished, self._finished = self._finished, []
        return finished

    @property
    def _line(self) -> int:
        return self._lines_before + self._parser.CurrentLineNumber

    def _error(self, cause: str, remedy: str = _REMEDY) -> InputError:
        return InputError(cause, where=f"line {self._line}", remedy=remedy)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = reference_name(tag)
        self._depth += 1
        if self._depth > _DEEPEST:
            raise self._error(f"elements are nested more than {_DEEPEST} deep")
        if self._builder is None:
            if self._depth == 1 and name not in ("onixmessage", "product"):
                raise self._error(f"<{tag}> does not start an ONIX message", "Give an ONIX 2.1 or 3 file.")
            if name not in _PARTS:
                return
            self._builder = TreeBuilder()
            self._parser.CharacterDataHandler = self._builder.data
            self._part_depth, self._part_line, self._part_elements = self._depth, self._line, 0
        self._part_elements += 1
        if self._part_elements > LIMITS.html_elements:
            raise self._error(f"a product has over {LIMITS.html_elements:,} elements")
        self._builder.start(name, attributes)

    def _end(self, tag: str) -> None:
        if self._builder is not None:
            element = self._builder.end(reference_name(tag))
            if self._depth == self._part_depth:
                self._finished.append((self._part_line, element))
                self._builder = self._parser.CharacterDataHandler = None
        self._depth -= 1

    def _declaration(self, name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        """An entity may stand for a character or a few words. Expat alone would let a file grow a hundredfold."""
        if value and (len(value) > _MOST_GROWTH * len(f"&{name};") or re.search("&[^#]", value)):
            raise self._error(f"the entity &{name[:40]}; stands for too much", "Write out its text.")

    def _entity(self, name: str, is_parameter: bool) -> None:
        if self._builder is not None:
            self._builder.data(html5.get(f"{name};", f"&{name};"))
