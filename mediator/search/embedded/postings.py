"""Whoosh's term dictionary and posting lists, for one segment. All use of Whoosh is here.

Its searchers are left out: they step through postings one call at a time, skip blocks that hold matches, and
let deleted documents through a negation.
"""

import threading
import warnings
from array import array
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
    from whoosh.codec.whoosh3 import W3Codec, W3PostingsWriter, W3TermsReader
    from whoosh.fields import FieldType
    from whoosh.filedb.filestore import RamStorage
    from whoosh.filedb.structfile import StructFile
    from whoosh.formats import Format
    from whoosh.reading import TermNotFound

# An occurrence of a term is one number: its document, shifted by this, and its place in the field.
PLACE_BITS = 16


class _PostingsWriter(W3PostingsWriter):  # type: ignore[misc]
    """Writes a term's list as one block of plain arrays, since lists are always read whole."""

    def add_all(self, occurrences: Integers) -> None:
        self._documents = (occurrences >> PLACE_BITS).astype("<u4")
        self._places = occurrences.astype("<u2")
        self._ids = array("I", self._documents.astype(np.uintc).tobytes())

    def _mini_ids(self) -> bytes:
        return self._documents.tobytes()

    def _mini_values(self) -> bytes:
        return self._places.tobytes()


class _Codec(W3Codec):  # type: ignore[misc]
    def postings_writer(self, dbfile: StructFile) -> _PostingsWriter:
        return _PostingsWriter(dbfile, blocklimit=None, compression=0)


_CODEC = _Codec()
_FIELD = FieldType(Format(), analyzer=None)


def write_postings(entries: Iterable[tuple[str, str, Integers]]) -> tuple[bytes, bytes]:
    """The term dictionary and the posting lists, from ascending occurrences, sorted by field and term."""
    storage = RamStorage()
    segment = _CODEC.new_segment(storage, "books")
    writer = _CODEC.field_writer(storage, segment)
    for field, group in groupby(entries, itemgetter(0)):
        writer.start_field(field, _FIELD)
        for _, term, occurrences in group:
            writer.start_term(term.encode())
            writer._postwriter.add_all(occurrences)
            writer.finish_term()
        writer.finish_field()
    writer.close()
    terms, lists = (storage.files[segment.make_filename(kind)] for kind in (_CODEC.TERMS_EXT, _CODEC.POSTS_EXT))
    return terms, lists


class PostingsReader:
    def __init__(self, terms: bytes, lists: bytes) -> None:
        self._reader = W3TermsReader(_CODEC, StructFile(BytesIO(terms)), len(terms), StructFile(BytesIO(lists)))
        self._lock = threading.Lock()  # Whoosh seeks and then reads

    def terms(self) -> Iterator[tuple[str, str]]:
        with self._lock:
            keys = list(self._reader.terms())
        return ((field, key.decode()) for field, key in keys)

    def read(self, field: str, term: str) -> Integers:
        """The term's occurrences, ascending."""
        with self._lock:
            try:
                matcher = self._reader.matcher(field, term.encode(), _FIELD.format)
            except TermNotFound:
                return NOTHING
            matcher._read_data()  # far quicker than stepping through the matcher; the version of Whoosh is pinned
        documents, _, places = matcher._data
        occurrences: Integers = np.frombuffer(documents, "<u4").astype(np.int64) << PLACE_BITS
        occurrences |= np.frombuffer(places, "<u2")
        return occurrences
