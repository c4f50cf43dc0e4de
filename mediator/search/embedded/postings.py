"""Whoosh's term dictionary and posting lists, for one segment. All use of Whoosh is here.

Its searchers are left out: they step through postings one call at a time, skip blocks that hold matches, and
let deleted documents through a negation.
"""

import threading
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import accumulate, groupby
from operator import itemgetter
from typing import TypeAlias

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

# Document numbers, ascending, to the term's places in each.
Postings: TypeAlias = dict[int, str]


class _PostingsWriter(W3PostingsWriter):  # type: ignore[misc]
    def _mini_values(self) -> str:
        # One string for a block, because Whoosh's pickle protocol makes a function call of every bytes object.
        return b"\0".join(self._values).decode()


class _Codec(W3Codec):  # type: ignore[misc]
    def postings_writer(self, dbfile: StructFile) -> _PostingsWriter:
        # Lists are read whole, so large plain blocks are quickest.
        return _PostingsWriter(dbfile, blocklimit=4096, compression=0)


_CODEC = _Codec()
_FIELD = FieldType(Format(), analyzer=None)


def write_postings(entries: Iterable[tuple[str, str, Postings]]) -> tuple[bytes, bytes]:
    """The term dictionary and the posting lists, from entries sorted by field and term."""
    storage = RamStorage()
    segment = _CODEC.new_segment(storage, "books")
    writer = _CODEC.field_writer(storage, segment)
    add = writer.add
    for field, group in groupby(entries, itemgetter(0)):
        writer.start_field(field, _FIELD)
        for _, term, postings in group:
            writer.start_term(_key(term))
            for document, places in postings.items():
                add(document, 1.0, places.encode(), 1)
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
        return ((field, key.decode(errors="surrogatepass")) for field, key in keys)

    def read(self, field: str, term: str) -> Postings:
        found: Postings = {}
        with self._lock:
            try:
                matcher = self._reader.matcher(field, _key(term), _FIELD.format)
            except TermNotFound:
                return found
            # Whole blocks are far quicker than the public matcher, and the version of Whoosh is pinned.
            while matcher.is_active():
                matcher._read_data()
                gaps, _, places = matcher._data
                found.update(zip(accumulate(gaps), places.split("\0"), strict=True))
                matcher._next_block()
        return found


def _key(term: str) -> bytes:
    return term.encode(errors="surrogatepass")
