"""What a crawl need not read again, and the few pages that it reads again as a check."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from mediator.crawl.history import History
from mediator.store import entries
from mediator.store.database import Database
from wrappers.walk.entries import Entry, NoMemory, Remembered

_SPOT_CHECKS = 3
_TRIED_PER_FIELD = 4


@dataclass
class CrawlMemory:
    db: Database
    site: str
    now: datetime
    day_first: bool | None
    reads_all: bool
    may_stop: Callable[[], bool]
    wants_pages: bool = True
    stopped_early: bool = False
    _checked: bool = False

    def recall(self, listed: Sequence[Entry]) -> list[Remembered | None]:
        known = entries.recall(self.db, self.site, [entry.key for entry in listed], self.now)
        again = list(known) if self.reads_all else self._spot_checks(known)
        known |= {key: replace(known[key], stale=True) for key in again}
        return [known.get(entry.key) for entry in listed]

    def may_stop_early(self) -> bool:
        may = self.may_stop()
        self.stopped_early |= may
        return may

    def _spot_checks(self, known: dict[str, Remembered]) -> list[str]:
        """All on one page, where they are evidence enough."""
        with_pages = [key for key, entry in known.items() if entry.detail]
        if self._checked or not with_pages:
            return []
        self._checked = len(with_pages) > 1
        return with_pages[: _SPOT_CHECKS if len(with_pages) > 10 else _SPOT_CHECKS - 1]


class TrialMemory(NoMemory):
    """Lets a trial of mended rules read a handful of book pages, enough known ones to show each field."""

    def __init__(self, history: History) -> None:
        super().__init__(wants_pages=True)
        self._history = history
        self._taken: Counter[str | None] = Counter()  # pages by field; None stands for a new book's

    def recall(self, listed: Sequence[Entry]) -> list[Remembered | None]:
        return [None if self._takes(entry) else Remembered(entry.fingerprint, {}) for entry in listed]

    def _takes(self, entry: Entry) -> bool:
        known = self._history.known(entry)
        fields = list[str | None](known.values["detail"]) if known else [None]
        is_wanted = any(self._taken[field] < _TRIED_PER_FIELD for field in fields)
        self._taken.update(fields if is_wanted else ())
        return is_wanted
