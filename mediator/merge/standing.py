"""How far each source is believed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wrappers.schema.publishers import parse_publisher

_USUAL_RELIABILITY = 0.7
_BENEFIT_OF_DOUBT = 3  # imagined comparisons at the usual reliability, so that a few real ones decide little
_ENOUGH_TO_JUDGE = 5
_NEARLY_ALL = 0.9


class Record(NamedTuple):
    """What a source's listings add up to."""

    agreed: int
    compared: int
    with_day: int
    on_the_first: int
    with_publisher: int
    top_publisher: str | None
    with_top_publisher: int


class Standing(NamedTuple):
    reliability: float = _USUAL_RELIABILITY
    publisher: str | None = None  # whose own site it is
    declared: bool = False  # by its config, rather than by what it lists
    months_only: bool = False

    @property
    def rank(self) -> int:
        """A higher rank outweighs any number of lower ones."""
        return bool(self.publisher) + self.declared

    @property
    def weight(self) -> float:
        return self.reliability**2


@dataclass(frozen=True)
class Standings:
    by_source: Mapping[str, Standing] = field(default_factory=dict)

    def of(self, source: str) -> Standing:
        return self.by_source.get(source, _NEWCOMER)

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Publishers' keys, to their names as their own sites spell them."""
        own = sorted((own.rank, own.publisher) for own in self.by_source.values() if own.publisher)
        return {imprint.key: imprint.name for imprint in (parse_publisher(name) for _, name in own)}


_NEWCOMER = Standing()


def judge(record: Record, declared_publisher: str | None) -> Standing:
    """Reliability moves in tenths, so that a few more listings seldom change it."""
    reliability = (record.agreed + _BENEFIT_OF_DOUBT * _USUAL_RELIABILITY) / (record.compared + _BENEFIT_OF_DOUBT)
    one_publisher = _nearly_all(record.with_top_publisher, record.with_publisher)
    return Standing(
        reliability=max(round(reliability, 1), 0.1),
        publisher=declared_publisher or (record.top_publisher if one_publisher else None),
        declared=bool(declared_publisher),
        months_only=_nearly_all(record.on_the_first, record.with_day),
    )


def _nearly_all(some: int, of: int) -> bool:
    return of >= _ENOUGH_TO_JUDGE and some >= _NEARLY_ALL * of
