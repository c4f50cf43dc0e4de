"""The shortlist as an order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from mediator.book import Book
from mediator.export.formats import FORMATS
from mediator.export.tables import Cell, csv_table, xlsx_table
from wrappers.schema.types import Listing, Price

SHEETS = {"xlsx": xlsx_table, "csv": csv_table}
HEADER = (
    *("Order date", "ISBN", "Title", "Author", "Publisher", "Published", "Format"),
    *("Copies", "Price", "Currency", "Total", "Site", "Link", "Note"),
)


@dataclass(frozen=True, slots=True)
class Line:
    book: Book
    copies: int
    note: str
    formats: list[Book]  # all the books of its work

    @property
    def offer(self) -> Listing:
        return best_offer(self.book)

    @property
    def price(self) -> Price | None:
        return self.offer.price or self.offer.list_price

    @property
    def cost(self) -> Price | None:
        return self.price and Price(self.price.amount * self.copies, self.price.currency)


@dataclass(frozen=True, slots=True)
class Amendment:
    """What is None stays as it is."""

    book: int
    copies: int | None = None
    note: str | None = None
    other_format: int | None = None  # the book to order in its place


def best_offer(book: Book) -> Listing:
    """The cheapest in the currency of the first that has a price, since amounts in others cannot be compared."""
    priced = [(price, listing) for listing in book.listings if (price := listing.price or listing.list_price)]
    alike = [(price.amount, listing) for price, listing in priced if price.currency == priced[0][0].currency]
    return min(alike, key=lambda offer: offer[0])[1] if alike else book.listings[0]


def totals(lines: Sequence[Line]) -> list[Price]:
    sums: defaultdict[str | None, Decimal] = defaultdict(Decimal)
    for line in lines:
        if cost := line.cost:
            sums[cost.currency] += cost.amount
    return [Price(sums[currency], currency) for currency in sorted(sums, key=lambda currency: currency or "~")]


def write(
    lines: Sequence[Line], form: str, today: date, site_names: Mapping[str, str], header: Sequence[str] = HEADER
) -> Iterator[bytes]:
    """As an order sheet, or as the books alone in one of the catalogue's other formats."""
    if form not in SHEETS:
        return FORMATS[form].write(line.book for line in lines)
    rows = [_row(line, today, site_names) for line in lines]
    label = header[HEADER.index("Total")]
    rows += [{"Order date": label, "Currency": total.currency, "Total": total.amount} for total in totals(lines)]
    return SHEETS[form](header, ([row.get(column) for column in HEADER] for row in rows))


def _row(line: Line, today: date, site_names: Mapping[str, str]) -> dict[str, Cell]:
    book, price, cost = line.book, line.price, line.cost
    authors = [person for person in book.contributors if person.role == "author"] or book.contributors
    return {
        "Order date": today.isoformat(),
        "ISBN": book.isbn,
        "Title": ": ".join(filter(None, (book.title, book.subtitle))),
        "Author": "; ".join(person.name for person in authors),
        "Publisher": book.publisher,
        "Published": book.published,
        "Format": book.format,
        "Copies": line.copies,
        "Price": price.amount if price else None,
        "Currency": price.currency if price else None,
        "Total": cost.amount if cost else None,
        "Site": site_names.get(line.offer.source, line.offer.source),
        "Link": line.offer.link,
        "Note": line.note,
    }
