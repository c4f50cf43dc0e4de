"""Whoosh's term dictionary, and the posting lists that it points into, for one segment. All use of Whoosh is here.

Its searchers are left out: they step through postings one call at a time, skip blocks that hold matches, and
let deleted documents through a negation.
"""

import threading
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import groupby
from operator import itemgetter

import numpy as np

from mediator.search.embedded.arrays import NOTHING, Integers

with warnings.catch_warnings():
    # Compiling Whoosh's source warns of its escapes and of `is` with a literal.
    warnings.simplefilter("ignore", SyntaxWarning)
    warnings.simplefilter("ignore", DeprecationWarning)
    from whoosh.codec.whoosh3 import W3Codec, W3TermInfo, W3TermsReader
    from whoosh.fields import FieldType
    from whoosh.filedb.filestore import RamStorage
    from whoosh.filedb.structfile import StructFile
    from whoosh.formats import Format
    from whoosh.reading import TermNotFound

# An occurrence of a term is one number: its document, shifted by this, and its place in the field.
PLACE_BITS = 16


class _ArrayCodec(W3Codec):  # type: ignore[misc]
    """Is its own postings writer. Lists are always read whole, so they lie end to end in one array, with no blocks."""

    def __init__(self) -> None:
        super().__init__()
        self.occurrences = bytearray()

    def postings_writer(self, _: StructFile) -> "_ArrayCodec":
        return self

    def start_postings(self, _: Format, term_info: W3TermInfo) -> None:
        self._term_info = term_info

    def add_all(self, occurrences: Integers) -> None:
        self._term_info.set_extent(len(self.occurrences) // occurrences.itemsize, len(occurrences))
        self.occurrences += occurrences.tobytes()

    def finish_postings(self) -> W3TermInfo:
        return self._term_info


_FIELD = FieldType(Format(), analyzer=None)
_STORED = np.dtype([("document", "<u4"), ("place", "<u2")])


def write_postings(entries: Iterable[tuple[str, str, Integers]]) -> tuple[bytes, bytes]:
    """The term dictionary and the posting lists, from ascending occurrences, sorted by field and term."""
    storage, codec = RamStorage(), _ArrayCodec()
    segment = codec.new_segment(storage, "books")
    writer = codec.field_writer(storage, segment)
    for field, group in groupby(entries, itemgetter(0)):
        writer.start_field(field, _FIELD)
        for _, term, occurrences in group:
            writer.start_term(term.encode())
            codec.add_all(occurrences)
            writer.finish_term()
        writer.finish_field()
    writer.close()
    return storage.files[segment.make_filename(codec.TERMS_EXT)], _packed(np.frombuffer(codec.occurrences, np.int64))


def _packed(occurrences: Integers) -> bytes:
    stored = np.empty(len(occurrences), _STORED)
    stored["place"] = occurrences  # the low bits
    np.right_shift(occurrences, PLACE_BITS, out=stored["document"], casting="unsafe")
    return stored.tobytes()


class PostingsReader:
    def __init__(self, terms: bytes, lists: bytes) -> None:
        self._dictionary = W3TermsReader(W3Codec(), StructFile(BytesIO(terms)), len(terms), postfile=None)
        self._lists = np.frombuffer(lists, _STORED)
        self._lock = threading.Lock()  # Whoosh seeks and then reads

    def read(self, field: str, term: str) -> Integers:
        """The term's occurrences, ascending."""
        with self._lock:
            try:
                start, length = _extent(self._dictionary.term_info(field, term.encode()))
            except TermNotFound:
                return NOTHING
        return self.read_extent(start, length)

    def extents(self) -> Iterator[tuple[tuple[str, str], tuple[int, int]]]:
        """Each field and term, with where its list lies. In order, which is far quicker than looking each up."""
        with self._lock:
            for (field, key), term_info in self._dictionary.items():
                yield (field, key.decode()), _extent(term_info)

    def read_extent(self, start: int, length: int) -> Integers:
        stored = self._lists[start : start + length]
        occurrences: Integers = stored["document"].astype(np.int64) << PLACE_BITS
        occurrences |= stored["place"]
        return occurrences


def _extent(term_info: W3TermInfo) -> tuple[int, int]:
    start, (length,) = term_info.extent()  # Whoosh reads the length back as a tuple; its version is pinned
    return start, length
