"""Shortlisting, dismissing and ordering."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import datetime

from mediator.selection.order import Amendment, Line
from mediator.store import books, marks
from mediator.store.database import Database
from mediator.store.marks import Mark
from wrappers.errors import InputError
from wrappers.schema.text import clean

# Where marks meet, in a merged book or among a work's formats, the earlier of these stands.
STATES = ("ordered", "shortlisted", "dismissed")
MOST_COPIES = 9_999
LONGEST_NOTE = 1_000


class Marks:
    def __init__(self, db: Database, clock: Callable[[], datetime]) -> None:
        self._db = db
        self._now = clock

    def of(self, ids: Collection[int]) -> dict[int, Mark]:
        found = defaultdict(list)
        for book, mark in marks.of_books(self._db, ids):
            found[book].append(mark)
        return {book: _combined(own) for book, own in found.items()}

    def put(self, ids: Iterable[int], state: str | None) -> None:
        """None takes the mark off. Copies and a note stay when one mark replaces another."""
        if state is not None and state not in STATES:
            raise InputError(f"“{state[:40]}” is not a mark", remedy=f"Choose from {', '.join(STATES)}.")
        with self._db.transaction():
            for book in map(self._current_id, ids):
                old = self.of([book]).get(book) or Mark("", self._now())
                if old.state != state:
                    marks.put(self._db, book, replace(old, state=state, made=self._now()) if state else None)

    def amend(self, amendments: Iterable[Amendment]) -> None:
        """Shortlists books or changes their lines: all of them, or none."""
        with self._db.transaction():
            for amendment in amendments:
                self._amend(amendment)

    def shortlist(self) -> list[Line]:
        """In the order of their choosing."""
        with self._db.transaction(write=False):
            chosen = self.of(self.books("shortlisted"))
            found = books.load(self._db, sorted(chosen, key=lambda book: (chosen[book].made, book)))
            formats = books.of_works(self._db, [book.work for book in found])
        return [Line(book, chosen[book.id].copies, chosen[book.id].note, formats[book.work]) for book in found]

    def books(self, state: str) -> set[int]:
        return marks.books_in(self._db, state, unless=STATES[: STATES.index(state)])

    def books_of_works(self, state: str) -> set[int]:
        return marks.books_of_works_in(self._db, state, unless=STATES[: STATES.index(state)])

    def uses(self, state: str) -> bool:
        return marks.is_used(self._db, state)

    def _amend(self, change: Amendment) -> None:
        if change.copies is not None and not 1 <= change.copies <= MOST_COPIES:
            raise InputError(f"{change.copies} copies cannot be ordered", remedy=f"Give from 1 to {MOST_COPIES:,}.")
        if len(change.note or "") > LONGEST_NOTE:
            raise InputError("the note is too long", remedy=f"Shorten it to {LONGEST_NOTE:,} characters.")
        former, book = self._current_id(change.book), self._current_id(change.other_format or change.book)
        known = self.of([former, book])
        old = known.get(former) or Mark("", self._now())
        note = old.note if change.note is None else clean(change.note)
        mark = Mark("shortlisted", old.made, change.copies or old.copies, note)
        if former != book and book in known and known[book].state == "shortlisted":
            mark = replace(_combined([known[book], mark]), copies=min(known[book].copies + mark.copies, MOST_COPIES))
        marks.put(self._db, former, None)
        marks.put(self._db, book, mark)

    def _current_id(self, book_id: int) -> int:
        """A page may be older than a merge."""
        if book := books.find(self._db, book_id):
            return book.id
        raise InputError(f"there is no book {book_id}", remedy="A book's id ends the address of its page.")


def _combined(own: list[Mark]) -> Mark:
    strongest = min(own, key=lambda mark: STATES.index(mark.state))
    notes = dict.fromkeys(mark.note for mark in own if mark.note)
    copies = max(mark.copies for mark in own if mark.state == strongest.state)
    return replace(strongest, copies=copies, note="; ".join(notes)[:LONGEST_NOTE])
