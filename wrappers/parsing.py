"""Raw records to listings, for a whole site or file: what one record leaves ambiguous, another may settle."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from wrappers.limits import LIMITS
from wrappers.oversize import cut_down, size
from wrappers.schema.dates import UNKNOWN_DAY_ORDER, settle_day_order
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions, Listing, RawRecord, Unparsed

_MOST_STORED = 5 * LIMITS.record_characters  # for one record, of which each format keeps a copy


class ListingParser:
    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions

    def observe(self, records: Iterable[RawRecord]) -> None:
        """Learns the order of day and month, if these records show it."""
        if self.conventions.day_first is None:
            self.conventions = replace(self.conventions, day_first=settle_day_order(dates_in(records)))

    def parse(self, record: RawRecord, source: str) -> list[Listing]:
        # A name that starts with _ only serves a template or a filter.
        public = {name: values for name, values in record.items() if not name.startswith("_")}
        public, notes = cut_down(public) if size(public) > LIMITS.value_characters else (public, [])
        listings = to_listings(public, source, self.conventions)
        if len(listings) > 1 and len(listings) > (most := _MOST_STORED // size(public)):
            notes.append(Unparsed("format", f"{len(listings):,} formats", f"but only the first {most} are listed"))
            del listings[most:]
        return [replace(each, unparsed=(*each.unparsed, *notes)) for each in listings] if notes else listings


def awaits_day_order(listings: Iterable[Listing]) -> bool:
    return any(value.reason == UNKNOWN_DAY_ORDER for listing in listings for value in listing.unparsed)


def unparsed_warnings(listing: Listing) -> Iterator[str]:
    for value in listing.unparsed:
        yield f"“{listing.title[:60]}”: {value.field} “{value.value[:60]}” is kept as written: {value.reason}."


def dates_in(records: Iterable[RawRecord]) -> Iterator[str]:
    for record in records:
        for name, values in record.items():
            for value in values:
                if isinstance(value, dict):
                    yield from dates_in([value])
                elif name == "published":
                    yield value
