"""One source's listings, from one crawl or import, into the catalogue."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from mediator.identity import Identity, contradict, could_be, distinctions, recognise
from mediator.merge.units import family_of
from mediator.store import blocks, listings, prices, sites
from mediator.store.database import Database
from mediator.store.listings import Draft
from wrappers.schema.types import Listing

_TWINS_COMPARED = 20
_SETTLED_AT_ONCE = 500


class Intake:
    """A listing that only resembles a stored one waits until the end, in case the stored one shows up itself.

    What it writes is queued for matching, and is in no book until `regroup` or `settle` has run.
    """

    def __init__(self, db: Database, source: str, now: datetime) -> None:
        self.found = self.added = self.changed = 0
        self._db = db
        self._source = source
        self._now = now
        self._backlist = sites.state(db, source).first_complete is None
        self._last_old_row = listings.last_row(db, source)
        self._contents: set[int] = set()
        self._twins: defaultdict[int, list[tuple[object, ...]]] = defaultdict(list)
        self._taken: set[int] = set()
        self._waiting: list[Draft] = []
        self._kin: dict[int, Identity] = {}

    @property
    def has_doubts(self) -> bool:
        return bool(self._waiting)

    def take(self, batch: Iterable[Listing]) -> None:
        drafts = [draft for draft in map(Draft.of, batch) if not self._is_repeat(draft)]
        self.found += len(drafts)
        with self._db.transaction():
            for draft in drafts:
                self._place(draft)

    def finish(self) -> None:
        continued = recognise([draft.identity for draft in self._waiting], self._kin, self._taken)
        for start in range(0, len(self._waiting), _SETTLED_AT_ONCE):
            drafts = enumerate(self._waiting[start : start + _SETTLED_AT_ONCE], start)
            with self._db.transaction():
                for position, draft in drafts:
                    self._write(draft, continued.get(position))
        self._waiting = []

    def _is_repeat(self, draft: Draft) -> bool:
        """Whether this run has had the listing before, as when a book is both featured and listed."""
        if draft.content_key in self._contents:
            return True
        self._contents.add(draft.content_key)
        twins, marks = self._twins[hash(draft.identity)], distinctions(draft.listing)
        if any(draft.identity.id or not contradict(marks, twin) for twin in twins[-_TWINS_COMPARED:]):
            return True
        twins.append(marks)
        return False

    def _place(self, draft: Draft) -> None:
        if not self._last_old_row:
            return self._write(draft, None)
        row = listings.unchanged_row(self._db, draft)
        if row is not None and row not in self._taken:
            self._taken.add(row)
            return None
        kin = listings.kin(self._db, self._source, draft.identity, self._last_old_row)
        same = [row for row, identity in kin.items() if identity == draft.identity]
        if len(same) == 1 and same[0] not in self._taken and (draft.identity.id or draft.identity.link):
            return self._write(draft, same[0])
        if not any(row not in self._taken and could_be(draft.identity, old) for row, old in kin.items()):
            return self._write(draft, None)
        self._waiting.append(draft)
        self._kin |= kin
        return None

    def _write(self, draft: Draft, row: int | None) -> None:
        if row is None:
            self.added += 1
            row = listings.insert(self._db, draft, self._now, self._backlist)
        else:
            self.changed += 1
            self._taken.add(row)
            self._replace(row, draft)
        blocks.enqueue(self._db, [family_of(row, draft.listing.isbn)])

    def _replace(self, row: int, draft: Draft) -> None:
        old = listings.by_rows(self._db, [row])[0].listing
        if old.price and old.price != draft.listing.price:
            prices.add(self._db, row, old.price, self._now)
        blocks.enqueue(self._db, [family_of(row, old.isbn)])
        listings.update(self._db, row, draft)
