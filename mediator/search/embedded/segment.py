"""A segment: one file, written once, with the postings and columns of some books.

It is a zip, for the checksums, and is read into memory whole. So no reader holds a file open, which on Windows
would stop the writer from deleting it, and damage is found on loading rather than in the middle of a search.
"""

import json
import os
import sys
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from mediator.book import Book
from mediator.search.embedded.columns import COLUMNS, REPETITIVE_COLUMNS, Columns, cells
from mediator.search.embedded.postings import Postings, PostingsReader, write_postings
from mediator.search.fields import FIRST_PLACE, KEYWORD_FIELDS, TEXT_FIELDS, book_places, keywords

SUFFIX = ".segment"


class Segment:
    def __init__(self, path: Path) -> None:
        self.name = path.name
        self.stamp = file_stamp(path)
        with ZipFile(path) as archive:
            self.postings = PostingsReader(archive.read("terms"), archive.read("postings"))
            self.columns: Columns = json.loads(archive.read("columns"))
        for name in REPETITIVE_COLUMNS:
            self.columns[name] = list(map(sys.intern, self.columns[name]))
        self.size = len(self.columns["id"])

    @cached_property
    def document_of(self) -> dict[int, int]:
        return {book: document for document, book in enumerate(self.columns["id"])}

    @cached_property
    def vocabulary(self) -> Counter[str]:
        return Counter(" ".join(self.columns["spellings"]).split())


def file_stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def write_segment(folder: Path, books: Iterable[Book]) -> Segment:
    columns: Columns = {name: [] for name in COLUMNS}
    fields: dict[str, dict[str, Postings]] = {name: defaultdict(dict) for name in (*TEXT_FIELDS, *KEYWORD_FIELDS)}
    for document, book in enumerate(books):
        for name, cell in cells(book).items():
            columns[name].append(cell)
        for field in TEXT_FIELDS:
            postings = fields[field]
            for term, places in book_places(book, field).items():
                postings[term][document] = places
        for field in KEYWORD_FIELDS:
            for term in keywords(book, field):
                fields[field][term][document] = chr(FIRST_PLACE)
    entries = ((field, term, fields[field][term]) for field in sorted(fields) for term in sorted(fields[field]))
    return _save(folder, entries, columns)


def merge_segments(folder: Path, parts: Sequence[tuple[Segment, frozenset[int]]]) -> Segment:
    """One segment of all the documents of `parts`, less the deleted ones given with each."""
    columns: Columns = {name: [] for name in COLUMNS}
    holders: dict[tuple[str, str], list[tuple[Segment, dict[int, int]]]] = defaultdict(list)
    for segment, deleted in parts:
        kept = [document for document in range(segment.size) if document not in deleted]
        holder = segment, {old: new for new, old in enumerate(kept, len(columns["id"]))}
        for name, column in columns.items():
            column.extend(map(segment.columns[name].__getitem__, kept))
        for key in segment.postings.terms():
            holders[key].append(holder)

    def entries() -> Iterator[tuple[str, str, Postings]]:
        for field, term in sorted(holders):
            postings = {
                renumbered[document]: places
                for segment, renumbered in holders[field, term]
                for document, places in segment.postings.read(field, term).items()
                if document in renumbered
            }
            if postings:
                yield field, term, postings

    return _save(folder, entries(), columns)


def _save(folder: Path, entries: Iterable[tuple[str, str, Postings]], columns: Columns) -> Segment:
    terms, postings = write_postings(entries)
    path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
    with path.open("wb") as file:
        with ZipFile(file, "w") as archive:
            archive.writestr(ZipInfo("terms"), terms)
            archive.writestr(ZipInfo("postings"), postings)
            archive.writestr(ZipInfo("columns"), json.dumps(columns, separators=(",", ":")))
        file.flush()
        os.fsync(file.fileno())
    return Segment(path)
