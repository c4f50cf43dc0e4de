"""The embedded index: a folder of Whoosh segments, and a manifest that names those in force."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import chain, islice
from pathlib import Path

from mediator.book import Book
from mediator.search.completion import likeliest, name_key
from mediator.search.embedded.compaction import segments_to_merge
from mediator.search.embedded.facets import count_facets, filtered
from mediator.search.embedded.manifest import Manifest, commit, parse_manifest, read_manifest
from mediator.search.embedded.matching import Matcher
from mediator.search.embedded.ordering import page_of_ids
from mediator.search.embedded.segment import Segment, file_stamp, merge_segments, write_segment
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.embedded.spelling import respell
from mediator.search.fields import first_day
from mediator.search.index import Hits, IndexUnusableError, Search
from mediator.search.syntax import DateRange
from wrappers.errors import FrontlistError

_BOOKS_PER_SEGMENT = 20_000  # bounds the memory that indexing takes


class WhooshIndex:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._segments: dict[str, Segment] = {}
        self._latest: tuple[bytes, Snapshot] | None = None

    def position(self) -> str | None:
        try:
            return self._snapshot().manifest.position
        except IndexUnusableError:
            return None

    def apply(self, books: Iterable[Book], removed: Iterable[int], position: str) -> None:
        """Raises IndexUnusableError where `position()` is None: changes alone would make a partial index."""
        snapshot = self._snapshot()
        deleted = {segment: snapshot.manifest.segments[segment.name] for segment in snapshot.segments}
        _delete(deleted, set(removed))
        self._write(deleted, books, position)

    def rebuild(self, books: Iterable[Book], position: str) -> None:
        self._write({}, books, position)

    def search(self, search: Search) -> Hits:
        snapshot = self._snapshot()
        matcher = Matcher(snapshot)
        unfiltered = matcher.matching(search.query)
        if search.new_between:
            first, last = map(first_day, search.new_between)
            unfiltered = snapshot.where(unfiltered, "new_on", DateRange(first or 1, last or date.max.toordinal()).holds)
        if search.exclude or search.only is not None:
            unfiltered = snapshot.where(
                unfiltered,
                "id",
                lambda book: book not in search.exclude and (search.only is None or book in search.only),
            )
        passing = filtered(snapshot, unfiltered, search.filters)
        documents = set.intersection(*passing.values()) if passing else unfiltered
        return Hits(
            ids=page_of_ids(matcher, search, documents),
            total=len(documents),
            works=len(set(map(snapshot.column("work").__getitem__, documents))),
            facets=count_facets(snapshot, search, unfiltered, passing) if search.facets else {},
        )

    def suggest(self, text: str) -> str | None:
        return respell(self._snapshot(), text)

    def complete(self, prefix: str, limit: int) -> list[tuple[str, str]]:
        snapshot, begun = self._snapshot(), name_key(prefix)
        names = snapshot.column("names")
        found = (names[document] for document in snapshot.live if begun in names[document])
        return likeliest(begun, (name for cell in islice(found, 2000) for name in cell.split("\n")), limit)

    def close(self) -> None:
        with self._lock:
            self._segments, self._latest = {}, None

    def _write(self, deleted: dict[Segment, frozenset[int]], books: Iterable[Book], position: str) -> None:
        with self._writing():
            self._folder.mkdir(parents=True, exist_ok=True)
        stream = iter(books)
        for first in stream:
            with self._writing():
                segment = write_segment(self._folder, chain([first], islice(stream, _BOOKS_PER_SEGMENT - 1)))
            _delete(deleted, set(segment.document_of))
            # Of a book given twice, the later stands.
            deleted[segment] = frozenset(range(segment.size)).difference(segment.document_of.values())
        with self._writing():
            deleted = self._compact(deleted)
            commit(self._folder, Manifest(position, {segment.name: gone for segment, gone in deleted.items()}))
        with self._lock:
            self._segments = {segment.name: segment for segment in deleted}

    def _compact(self, deleted: dict[Segment, frozenset[int]]) -> dict[Segment, frozenset[int]]:
        kept = {segment: gone for segment, gone in deleted.items() if len(gone) < segment.size}
        names = segments_to_merge({part.name: (part.size - len(gone), len(gone)) for part, gone in kept.items()})
        if parts := [(segment, kept.pop(segment)) for segment in list(kept) if segment.name in names]:
            kept[merge_segments(self._folder, parts)] = frozenset()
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

    def _snapshot(self) -> Snapshot:
        with self._lock:
            try:
                return self._load_latest()
            except Exception as error:  # a damaged zip can raise nearly anything
                raise IndexUnusableError(
                    f"The search index cannot be read: {error}",
                    where=str(self._folder),
                    remedy="The next crawl rebuilds it.",
                ) from error

    def _load_latest(self) -> Snapshot:
        content = read_manifest(self._folder)
        while True:
            try:
                return self._load(content)
            except (FileNotFoundError, PermissionError):
                # A writer may have merged a segment away since the manifest was read.
                tried, content = content, read_manifest(self._folder)
                if content == tried:
                    raise

    def _load(self, content: bytes) -> Snapshot:
        latest = self._latest[1] if self._latest and self._latest[0] == content else None
        manifest = latest.manifest if latest else parse_manifest(content)
        segments = [self._segment(name) for name in manifest.segments]
        if latest is None or latest.segments != segments:
            latest = Snapshot(manifest, segments)
            self._segments, self._latest = {segment.name: segment for segment in segments}, (content, latest)
        return latest

    def _segment(self, name: str) -> Segment:
        path = self._folder / name
        if name not in self._segments or self._segments[name].stamp != file_stamp(path):
            self._segments[name] = Segment(path)
        return self._segments[name]


def _delete(deleted: dict[Segment, frozenset[int]], ids: set[int]) -> None:
    for segment in deleted:
        deleted[segment] |= {segment.document_of[book] for book in segment.document_of.keys() & ids}
