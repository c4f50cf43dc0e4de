"""What a benchmark returns, and how it is shown."""

import os
import platform
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    work: str
    peer: str
    ours: float
    theirs: float
    unit: str = "s"
    target: float | None = None  # for the ratio
    higher_is_better: bool = False

    @property
    def ratio(self) -> float:
        """Ours over theirs."""
        return self.ours / self.theirs if self.theirs else float("inf" if self.ours else 1)

    @property
    def holds(self) -> bool:
        if self.target is None:
            return True
        return self.ratio >= self.target if self.higher_is_better else self.ratio <= self.target


def print_rows(rows: Iterable[Row]) -> None:
    """As a Markdown table, under a line about the machine."""
    table = [("Work", "Peer", "Frontlist", "Peer's", "Ratio", "Target"), *map(_cells, rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, tuple("-" * width for width in widths))
    print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}\n")
    for cells in table:
        print("|", " | ".join(map(str.ljust, cells, widths)), "|")


def _cells(row: Row) -> tuple[str, ...]:
    sign = ">=" if row.higher_is_better else "<="
    target = "" if row.target is None else f"{sign} {row.target:g}: {'holds' if row.holds else 'MISSED'}"
    return row.work, row.peer, _amount(row.ours, row.unit), _amount(row.theirs, row.unit), f"{row.ratio:.2f}", target


def _amount(value: float, unit: str) -> str:
    return f"{value:{',.0f' if value >= 100 else '.3g'}} {unit}".rstrip()
