"""What the library owns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Literal, TypeAlias

from mediator.book import Book
from mediator.home import Home
from mediator.selection.held import Held, may_be, profile_of_book, stored_form, title_key
from mediator.store import holdings
from mediator.store.database import Database
from mediator.store.holdings import HoldingList
from wrappers.errors import InputError
from wrappers.imports.rows import BadRow
from wrappers.schema.text import clean
from wrappers.schema.types import Bibliographic

Ownership: TypeAlias = Literal["owned", "other_format", "possibly"]

MOST_RECORDS = 2_000_000
_LONGEST_NAME = 100
_RECORDS_AT_ONCE = 10_000
_BOOKS_AT_ONCE = 1_000
_FAULTS_KEPT = 20


@dataclass(slots=True)
class HoldingsReport:
    name: str
    records: int = 0
    with_isbn: int = 0
    title_only: int = 0
    faults: list[BadRow] = field(default_factory=list)  # the first few
    fault_count: int = 0

    @property
    def used(self) -> int:
        return self.with_isbn + self.title_only

    def count(self, record: Held | BadRow) -> None:
        self.records += 1
        if self.records > MOST_RECORDS:
            raise InputError(f"it has over {MOST_RECORDS:,} records", where=self.name, remedy="Split it.")
        if fault := record if isinstance(record, BadRow) else record.flaw:
            self.fault_count += 1
            self.faults += [fault][: _FAULTS_KEPT - len(self.faults)]
        if isinstance(record, Held):
            self.with_isbn += bool(record.isbns)
            self.title_only += not record.isbns


class Holdings:
    def __init__(self, home: Home, db: Database, clock: Callable[[], datetime]) -> None:
        self._home = home
        self._db = db
        self._clock = clock

    def lists(self) -> list[HoldingList]:
        return holdings.lists(self._db)

    def take_in(self, records: Iterable[Held | BadRow], name: str) -> HoldingsReport:
        """Replaces the list of that name, but only once the whole file has been read."""
        report = HoldingsReport(clean(name)[:_LONGEST_NAME] or "holdings")
        with self._home.lock("holdings"):
            try:
                self._store(records, report)
            finally:
                with self._db.transaction():
                    holdings.sweep(self._db)
        self.catch_up()
        return report

    def remove(self, name: str) -> None:
        names = [held.name for held in self.lists()]
        if name not in names:
            raise InputError(
                f"no holdings are named “{name[:100]}”", remedy=f"There are: {', '.join(names) or 'none'}."
            )
        with self._home.lock("holdings"), self._db.transaction():
            holdings.withdraw_list(self._db, name)
            holdings.sweep(self._db)
        self.catch_up()

    def ownership(self, works: Iterable[Sequence[Book]]) -> dict[int, Ownership]:
        """By book id, for those that have any. Each work comes with all its formats."""
        if not self.lists():
            return {}
        works = list(works)
        by_isbn = self._check({book.id: book for work in works for book in work})
        found: dict[int, Ownership] = {}
        for work in works:
            if matches := [by_isbn[book.id] for book in work if book.id in by_isbn]:
                rest: Ownership = "other_format" if any(matches) else "possibly"
                found |= {book.id: "owned" if by_isbn.get(book.id) else rest for book in work}
        return found

    def can_tell(self, kind: str) -> bool:
        return bool(self.lists()) and (kind == "owned" or holdings.has_titles(self._db))

    def books_of_works(self, kind: str) -> list[int]:
        """`kind` is owned, in whatever format, or possibly."""
        self.catch_up()
        return holdings.books_of_owned_works(self._db, by_isbn=kind == "owned")

    def owned_count(self) -> int:
        self.catch_up()
        return holdings.owned_count(self._db)

    def catch_up(self) -> None:
        """Checks the books that have changed, or all of them if the holdings have."""
        while holdings.unchecked(self._db, 1):
            with self._db.transaction():
                ids = holdings.unchecked(self._db, _BOOKS_AT_ONCE)
                holdings.note_checked(self._db, ids, self._check(holdings.facts_of(self._db, ids)))

    def _store(self, records: Iterable[Held | BadRow], report: HoldingsReport) -> None:
        with self._db.transaction():
            list_id = holdings.begin_list(self._db, report.name, self._clock())
        records = iter(records)
        while batch := list(islice(records, _RECORDS_AT_ONCE)):
            for record in batch:
                report.count(record)
            usable = [record for record in batch if isinstance(record, Held)]
            titles = [stored_form(held) for held in usable if held.title]
            with self._db.transaction():
                holdings.add(self._db, list_id, [isbn for held in usable for isbn in held.isbns], titles)
        if not report.used:
            example = "".join(f" ({fault.place}: {fault.reason})" for fault in report.faults[:1])
            remedy = "Give a list of ISBNs, a table with a column headed ISBN or Title, or MARC records."
            raise InputError(f"no record in it can be used{example}", where=report.name, remedy=remedy)
        with self._db.transaction():
            holdings.finish_list(self._db, list_id, report.name, report.records, report.used)

    def _check(self, books: Mapping[int, Bibliographic]) -> dict[int, bool]:
        """The books that match a record, and whether by ISBN."""
        isbns = holdings.held_isbns(self._db, [book.isbn for book in books.values() if book.isbn])
        by_isbn = {number: True for number, book in books.items() if book.isbn in isbns}
        if holdings.has_titles(self._db):
            for number in books.keys() - by_isbn.keys():
                profile = profile_of_book(books[number])
                if any(may_be(books[number], profile, held) for held in holdings.titled(self._db, title_key(profile))):
                    by_isbn[number] = False
        return by_isbn
