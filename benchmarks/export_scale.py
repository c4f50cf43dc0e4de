"""Whether exporting ten times the books takes ten times as long, in the same memory. In CPU time.

python -m benchmarks.export_scale
"""

import tempfile
from pathlib import Path

from benchmarks.costs import Cost, cost_of
from benchmarks.homes import copy_of_stocked_home, frontlist
from benchmarks.report import Row, print_rows

_SMALL, _LARGE = 10_000, 100_000
_FORMATS = ("jsonl", "xlsx")  # one that streams, and one that is put together on disk
_FLAT = 1.5


def _costs(size: int) -> list[Cost]:
    with tempfile.TemporaryDirectory() as folder:
        home = copy_of_stocked_home(size, Path(folder, "home"))
        costs = [cost_of(frontlist(home, "export", "--format", name), Path(folder, name)) for name in _FORMATS]
        with Path(folder, "jsonl").open("rb") as lines:
            assert sum(1 for _ in lines) == size
        return costs


def run() -> list[Row]:
    rows, peer = [], f"Itself, at {_SMALL:,}"
    for name, large, small in zip(_FORMATS, _costs(_LARGE), _costs(_SMALL), strict=True):
        work = f"Export {_LARGE:,} books as {name}"
        rows.append(Row(work, peer, large.cpu_seconds, small.cpu_seconds, target=12))
        rows.append(Row(f"{work}, peak memory", peer, large.megabytes, small.megabytes, "MB", target=_FLAT))
    return rows


if __name__ == "__main__":
    print_rows(run())
