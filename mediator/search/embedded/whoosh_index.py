"""The embedded index: a folder of Whoosh segments, and a manifest that names those in force."""

import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from mediator.book import Book
from mediator.search.completion import name_key
from mediator.search.embedded.arrays import distinct
from mediator.search.embedded.compaction import segments_to_merge
from mediator.search.embedded.facets import count_facets, narrowed, passing
from mediator.search.embedded.manifest import Manifest, commit, parse_manifest, read_manifest
from mediator.search.embedded.matching import Matcher
from mediator.search.embedded.ordering import page_of_ids
from mediator.search.embedded.segment import Segment, file_stamp
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.embedded.vocabulary import Vocabulary
from mediator.search.embedded.writing import merge_segments, write_segment
from mediator.search.index import Hits, IndexUnusableError, Search
from mediator.search.spelling import respell
from wrappers.errors import FrontlistError

_BOOKS_PER_SEGMENT = 25_000  # bounds the memory that indexing takes

_Deleted: TypeAlias = dict[Segment, frozenset[int]]  # segments, to the documents deleted from each


class _Commit(NamedTuple):
    content: bytes
    manifest: Manifest
    snapshot: Snapshot


class WhooshIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._segments: dict[str, Segment] = {}
        self._latest: _Commit | None = None

    def position(self) -> str | None:
        try:
            return self._commit().manifest.position
        except IndexUnusableError:
            return None

    def apply(self, books: Iterable[Book], removed: Iterable[int], position: str) -> None:
        """Raises IndexUnusableError where `position()` is None: changes alone would make a partial index."""
        deleted = dict(self._commit().snapshot.deleted)
        _delete(deleted, list(removed))
        self._write(deleted, books, position)

    def rebuild(self, books: Iterable[Book], position: str) -> None:
        self._write({}, books, position)

    def search(self, search: Search) -> Hits:
        snapshot = self._commit().snapshot
        matcher = Matcher(snapshot)
        unfiltered, filters = matcher.unfiltered(search), passing(snapshot, search)
        documents = np.flatnonzero(narrowed(unfiltered, filters.values()))
        return Hits(
            ids=page_of_ids(matcher, search, documents),
            total=len(documents),
            works=len(distinct(snapshot.works[documents])),
            facets=count_facets(snapshot, search, unfiltered, filters) if search.facets else {},
        )

    def suggest(self, text: str) -> str | None:
        return respell(Vocabulary(self._commit().snapshot), text)

    def complete(self, prefix: str, limit: int) -> list[tuple[str, str]]:
        begun = name_key(prefix)
        return Vocabulary(self._commit().snapshot).complete(begun, limit) if begun else []

    def discard(self) -> None:
        self.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def close(self) -> None:
        with self._lock:
            self._segments, self._latest = {}, None

    def _write(self, deleted: _Deleted, books: Iterable[Book], position: str) -> None:
        with self._writing():
            self._folder.mkdir(parents=True, exist_ok=True)
        stream = iter(books)
        for first in stream:
            with self._writing():
                segment = write_segment(self._folder, chain([first], islice(stream, _BOOKS_PER_SEGMENT - 1)))
            ids = segment.numbers("id").tolist()
            _delete(deleted, ids)
            latest = {book: document for document, book in enumerate(ids)}  # of a book given twice, the later stands
            deleted[segment] = frozenset(range(segment.size)).difference(latest.values())
        with self._writing():
            deleted = self._compact(deleted)
            commit(self._folder, Manifest(position, {segment.name: gone for segment, gone in deleted.items()}))
        with self._lock:
            self._segments = {segment.name: segment for segment in deleted}

    def _compact(self, deleted: _Deleted) -> _Deleted:
        kept = {segment: gone for segment, gone in deleted.items() if len(gone) < segment.size}
        for names in segments_to_merge({part.name: (part.size - len(gone), len(gone)) for part, gone in kept.items()}):
            # Opened anew, so that all that merging reads is freed after it.
            parts = {Segment(self._folder / part.name): kept.pop(part) for part in list(kept) if part.name in names}
            kept[merge_segments(self._folder, Snapshot(parts))] = frozenset()
        return kept

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise FrontlistError(
                f"The search index cannot be written: {error.strerror or error}",
                where=str(self._folder),
                remedy="Check that the folder can be written to and that its disk has room.",
            ) from error

    def _commit(self) -> _Commit:
        with self._lock:
            try:
                return self._load_latest()
            except Exception as error:  # a damaged zip can raise nearly anything
                raise IndexUnusableError(
                    f"The search index cannot be read: {error}",
                    where=str(self._folder),
                    remedy="The next crawl rebuilds it, and so does `frontlist reindex`.",
                ) from error

    def _load_latest(self) -> _Commit:
        content = read_manifest(self._folder)
        while True:
            try:
                return self._load(content)
            except (FileNotFoundError, PermissionError):
                # A writer may have merged a segment away since the manifest was read.
                tried, content = content, read_manifest(self._folder)
                if content == tried:
                    raise

    def _load(self, content: bytes) -> _Commit:
        latest = self._latest if self._latest and self._latest.content == content else None
        manifest = latest.manifest if latest else parse_manifest(content)
        deleted = {self._segment(name): gone for name, gone in manifest.segments.items()}
        if latest is None or latest.snapshot.deleted.keys() != deleted.keys():
            latest = self._latest = _Commit(content, manifest, Snapshot(deleted))
            self._segments = {segment.name: segment for segment in deleted}
        return latest

    def _segment(self, name: str) -> Segment:
        path = self._folder / name
        if name not in self._segments or self._segments[name].stamp != file_stamp(path):
            self._segments[name] = Segment(path)
        return self._segments[name]


def _delete(deleted: _Deleted, ids: list[int]) -> None:
    for segment in deleted:
        deleted[segment] |= set(np.flatnonzero(np.isin(segment.numbers("id"), ids)).tolist())
