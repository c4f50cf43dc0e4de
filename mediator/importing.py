"""A catalogue file into the catalogue, as one source or several."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from mediator.intake import Intake
from mediator.store import sites
from mediator.store.database import Database
from wrappers.errors import InputError
from wrappers.imports.catalogue_file import CatalogueFile
from wrappers.imports.rows import BadRow, Row
from wrappers.parsing import ListingParser, awaits_day_order, dates_in, unparsed_warnings
from wrappers.schema.dates import settle_day_order
from wrappers.schema.records import first_text
from wrappers.schema.types import Conventions, Listing

_BATCH = 5_000
_WARNINGS_HELD = 100


@dataclass
class ImportReport:
    sources: int = 0
    read: int = 0
    found: int = 0  # those read, less the ones that repeat an earlier row
    added: int = 0
    changed: int = 0
    ambiguous_dates: int = 0
    warnings: list[str] = field(default_factory=list)
    warning_count: int = 0


class FileImport:
    """`source` is for rows that name none. `on_bad_row` hears of every row that is left out."""

    def __init__(
        self, file: CatalogueFile, source: str, conventions: Conventions, on_bad_row: Callable[[BadRow], None]
    ):
        self._file = file
        self._source = source
        self._conventions = conventions
        self._on_bad_row = on_bad_row
        self._report = ImportReport()
        self._intakes: dict[str, Intake] = {}

    def run(self, db: Database, now: datetime) -> ImportReport:
        """If the file breaks off, what came before is kept."""
        batch: list[Listing] = []
        try:
            for listing in self._listings():
                batch.append(listing)
                if len(batch) == _BATCH:
                    full, batch = batch, []
                    self._store(db, full, now)
        except InputError:
            self._store(db, batch, now)
            raise
        self._store(db, batch, now)
        report = self._report
        for source, intake in self._intakes.items():
            intake.finish()
            sites.note_full_walk(db, source, now)
            report.sources += 1
            report.found += intake.found
            report.added += intake.added
            report.changed += intake.changed
        return report

    def _store(self, db: Database, batch: list[Listing], now: datetime) -> None:
        self._report.read += len(batch)
        by_source = defaultdict(list)
        for listing in batch:
            by_source[listing.source].append(listing)
        with db.transaction():
            for source, listings in by_source.items():
                if source not in self._intakes:
                    self._intakes[source] = Intake(db, source, now)
                self._intakes[source].take(listings)

    def _listings(self) -> Iterator[Listing]:
        parsers = self._parsers()
        for row in self._file.rows():
            if isinstance(row, BadRow):
                self._on_bad_row(row)
                continue
            source = self._source_of(row)
            listings = parsers[source].parse(row.record, source)
            if not listings:
                self._on_bad_row(BadRow(row.place, "it has no title"))
            for listing in listings:
                self._note_faults(row, listing)
                yield listing

    def _parsers(self) -> dict[str, ListingParser]:
        """A parser for each source. A first pass settles the order of day and month, by source or else by file."""
        dates: defaultdict[str, set[str]] = defaultdict(set)
        if self._conventions.day_first is None and not self._file.is_xml:
            for row in self._file.rows():
                if isinstance(row, Row):
                    dates[self._source_of(row)].update(dates_in([row.record]))
        overall = settle_day_order(set().union(*dates.values())) if dates else self._conventions.day_first
        parsers = defaultdict[str, ListingParser](lambda: ListingParser(replace(self._conventions, day_first=overall)))
        for source, values in dates.items():
            if (day_first := settle_day_order(values)) is not None:
                parsers[source] = ListingParser(replace(self._conventions, day_first=day_first))
        return parsers

    def _source_of(self, row: Row) -> str:
        return first_text(row.record, "source") or self._source

    def _note_faults(self, row: Row, listing: Listing) -> None:
        report = self._report
        warnings = list(unparsed_warnings(listing))
        if "\ufffd" in listing.title:
            warnings.append(f"“{listing.title[:60]}” is not valid {self._file.encoding}; try --encoding.")
        report.ambiguous_dates += awaits_day_order([listing])
        report.warning_count += len(warnings)
        report.warnings += [f"{row.place}: {warning}" for warning in warnings[: _WARNINGS_HELD - len(report.warnings)]]
