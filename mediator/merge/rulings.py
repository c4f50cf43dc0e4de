"""The operator's decisions. They are about listings, so they outlast whatever happens to books."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Rulings:
    """For each row, those that must be with it and those that must not. Both are symmetric."""

    together: dict[int, set[int]] = field(default_factory=dict)
    apart: dict[int, set[int]] = field(default_factory=dict)

    def add(self, row: int, other: int, same: bool) -> None:
        ruled = self.together if same else self.apart
        ruled.setdefault(row, set()).add(other)
        ruled.setdefault(other, set()).add(row)

    def within(self, rows: Collection[int]) -> "Rulings":
        return Rulings({row: others for row, others in self.together.items() if row in rows}, self.apart)

    def part(self, rows: Iterable[int], others: Collection[int]) -> bool:
        return any(not self.apart[row].isdisjoint(others) for row in rows if row in self.apart)
