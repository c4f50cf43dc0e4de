"""CSV and TSV to a grid of cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from wrappers.imports.columns import header_score
from wrappers.imports.rows import BadRow
from wrappers.imports.tables import HEADER_WITHIN_ROWS, Cells

_FENCE = re.compile(r"```\w*\s*")  # around a table that was copied from a chat or a wiki
_SEPARATORS = ",\t;|，；"


def delimited_grid(lines: Iterable[str], needs: Sequence[str] = ("title",)) -> Iterator[Cells | BadRow]:
    """The separator is the one under which the header makes most sense."""
    lines = (line if not _FENCE.fullmatch(line) else "\n" for line in lines)
    head = list(islice(lines, 4 * HEADER_WITHIN_ROWS))

    def sense(separator: str) -> tuple[int, int]:
        rows = (row[1] for row in _grid(iter(head), separator) if not isinstance(row, BadRow))
        return max(((score, len(cells)) for cells in rows if (score := header_score(cells, needs))), default=(0, 0))

    separator = max(_SEPARATORS, key=sense)
    # With one column, there is no separator, and a comma is part of the value.
    return _grid(chain(head, lines), separator if sense(separator)[1] > 1 else "\x1f")


def _grid(lines: Iterator[str], separator: str) -> Iterator[Cells | BadRow]:
    """A stray quote costs its own line only: the lines that it would swallow are read again."""
    numbered = enumerate(lines, 1)
    again: deque[tuple[int, str]] = deque()
    used: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(numbered, None):
            used.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True):
                yield f"line {used[0][0]}", cells
                used.clear()
            return
        except csv.Error:
            (number, line), *swallowed = used
            again.extendleft(reversed(swallowed))
            used.clear()
            yield _leniently(f"line {number}", line, separator)


def _leniently(place: str, line: str, separator: str) -> Cells | BadRow:
    """Reads `"Quoted" words` as a person would."""
    if len(line) > csv.field_size_limit():
        return BadRow(place, f"a cell has over {csv.field_size_limit():,} characters")
    cells = line.rstrip("\r\n").split(separator)
    if any(cell.count('"') % 2 for cell in cells):
        return BadRow(place, "a quote is not closed")
    return place, [re.sub(r'^\s*"([^"]*)"\s*$', r"\1", cell) for cell in cells]
