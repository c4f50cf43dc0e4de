"""Whether exporting ten times the books takes ten times as long, in the same memory. In CPU time.

python -m benchmarks.export_scale [FORMAT...]
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.costs import Cost, cost_of
from benchmarks.homes import copy_of_stocked_home, frontlist
from benchmarks.report import Row, print_rows

_SMALL, _LARGE = 10_000, 100_000
_FLAT = 1.5


def _costs(size: int, formats: Sequence[str]) -> list[Cost]:
    with tempfile.TemporaryDirectory() as folder:
        home = copy_of_stocked_home(size, Path(folder, "home"))
        costs = [cost_of(frontlist(home, "export", "--format", name), Path(folder, name)) for name in formats]
        with Path(folder, "jsonl").open("rb") as lines:
            assert sum(1 for _ in lines) == size
        return costs


def run(*others: str) -> list[Row]:
    formats = ("jsonl", *(others or ["xlsx"]))  # one that streams, and one that is put together on disk
    rows, peer = [], f"Itself, at {_SMALL:,}"
    for name, large, small in zip(formats, _costs(_LARGE, formats), _costs(_SMALL, formats), strict=True):
        work = f"Export {_LARGE:,} books as {name}"
        rows.append(Row(work, peer, large.cpu_seconds, small.cpu_seconds, target=12))
        rows.append(Row(f"{work}, peak memory", peer, large.megabytes, small.megabytes, "MB", target=_FLAT))
        rows.append(Row(f"{work}, peak memory", "The limit", large.megabytes, 500, "MB", target=1))
    return rows


if __name__ == "__main__":
    print_rows(run(*sys.argv[1:]))
