"""Joining things along their best links, so that no chain joins two that cannot be one."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)

_CLEAR_LEAD = 2  # points by which a link must beat a rival


class Clusters(Generic[Item]):
    def __init__(self, items: Iterable[Item], clash: Callable[[Sequence[Item], Sequence[Item]], bool]) -> None:
        self._of = {item: [item] for item in items}
        self._clash = clash

    def of(self, item: Item) -> list[Item]:
        return self._of[item]

    def all(self) -> list[list[Item]]:
        return list({id(cluster): cluster for cluster in self._of.values()}.values())

    def join(self, one: Item, other: Item) -> None:
        kept, absorbed = sorted((self._of[one], self._of[other]), key=len, reverse=True)
        if kept is not absorbed:
            kept += absorbed
            self._of.update(dict.fromkeys(absorbed, kept))

    def join_along(self, links: Sequence[tuple[int, Item, Item]]) -> list[tuple[Item, Item]]:
        """`links` have points and come best first. Returns those that joined two clusters."""
        neighbours: defaultdict[Item, list[tuple[int, Item]]] = defaultdict(list)
        for points, one, other in links:
            neighbours[one].append((points, other))
            neighbours[other].append((points, one))

        def has_rival(points: int, item: Item, partner: Item) -> bool:
            rivals = (rival for its_points, rival in neighbours[item] if its_points > points - _CLEAR_LEAD)
            return any(self._is_open(item, rival) and self._clashes(partner, rival) for rival in rivals)

        used = []
        for points, one, other in links:
            if self._is_open(one, other) and not has_rival(points, one, other) and not has_rival(points, other, one):
                self.join(one, other)
                used.append((one, other))
        return used

    def _is_open(self, one: Item, other: Item) -> bool:
        return self._of[one] is not self._of[other] and not self._clashes(one, other)

    def _clashes(self, one: Item, other: Item) -> bool:
        return self._of[one] is not self._of[other] and self._clash(self._of[one], self._of[other])
