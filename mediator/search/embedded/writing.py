"""Makes a segment, from books or from other segments."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from mediator.book import Book
from mediator.search.embedded.arrays import Integers, distinct, joined, renumbering
from mediator.search.embedded.columns import NUMBER_COLUMNS, TEXT_COLUMNS, text_cells
from mediator.search.embedded.postings import PLACE_BITS, PostingsReader, write_postings
from mediator.search.embedded.segment import Segment, save_segment
from mediator.search.embedded.snapshot import Snapshot
from mediator.search.embedded.values import Values
from mediator.search.entry import entry
from mediator.search.fields import ALIAS_MARK, GAP, RANKED_FIELDS, slots


def write_segment(folder: Path, books: Iterable[Book]) -> Segment:
    numbers: dict[str, list[float]] = {name: [] for name in NUMBER_COLUMNS}
    # Tuples of strings, which the garbage collector soon stops visiting.
    texts: dict[str, list[tuple[str, ...]]] = {name: [] for name in TEXT_COLUMNS}
    fields: dict[str, list[tuple[str, ...]]] = {name: [] for name in sorted(RANKED_FIELDS)}
    for book in books:
        kept = entry(book)
        for name, cell in NUMBER_COLUMNS.items():
            numbers[name].append(cell(kept))
        for name, values in text_cells(kept).items():
            texts[name].append(tuple(values))
        for name, column in fields.items():
            column.append(tuple(slots(book, name)))
    return save_segment(
        folder,
        write_postings((name, *each) for name, cells in fields.items() for each in _inverted(Values.of(cells))),
        {name: np.array(cells, float) for name, cells in numbers.items()},
        {name: Values.of(cells) for name, cells in texts.items()},
    )


def merge_segments(folder: Path, parts: Snapshot) -> Segment:
    """One segment of the live documents."""
    return save_segment(
        folder,
        write_postings(_live_postings(parts)),
        {name: parts.numbers(name)[parts.live] for name in NUMBER_COLUMNS},
        {name: parts.values(name).keeping(parts.live) for name in TEXT_COLUMNS},
    )


def _inverted(field: Values) -> Iterator[tuple[str, Integers]]:
    """Each term's occurrences, from each document's slots."""
    places = np.arange(len(field.documents)) - np.searchsorted(field.documents, field.documents)
    by_slot = (field.documents << PLACE_BITS | places)[np.argsort(field.codes, kind="stable")]
    bounds = pairwise([0, *np.cumsum(np.bincount(field.codes)).tolist()])
    lists: defaultdict[str, list[Integers]] = defaultdict(list)
    for slot, (start, stop) in zip(field.texts, bounds, strict=True):
        for term in slot.split(ALIAS_MARK):
            lists[term].append(by_slot[start:stop])
    for term in sorted(lists.keys() - {GAP}):
        yield term, lists[term][0] if len(lists[term]) == 1 else distinct(joined(lists[term]))


def _live_postings(parts: Snapshot) -> Iterator[tuple[str, str, Integers]]:
    holders: defaultdict[tuple[str, str], list[tuple[int, PostingsReader, int, int]]] = defaultdict(list)
    for base, segment in parts.numbered_segments:
        for key, extent in segment.postings.extents():
            holders[key].append((base << PLACE_BITS, segment.postings, *extent))
    moves = (renumbering(parts.live) - np.arange(len(parts.live))) << PLACE_BITS
    for key in sorted(holders):
        found = joined(lists.read_extent(start, length) + shift for shift, lists, start, length in holders[key])
        documents = found >> PLACE_BITS
        if len(kept := (found + moves[documents])[parts.live[documents]]):
            yield *key, kept
