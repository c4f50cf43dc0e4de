from collections.abc import Iterator
from pathlib import Path

import click

from frontlist.terminal import plain
from mediator.book import Book
from mediator.catalogue import Catalogue
from mediator.merge.grouping import Bond
from mediator.regroup.corrections import Explanation
from wrappers.schema.types import Contributor, Price

BOOK_ID = click.IntRange(1, 10**18)
_LONGEST_VALUE = 100


@click.command()
@click.argument("book", type=BOOK_ID)
@click.pass_obj
def command(home: Path | None, book: int) -> None:
    """Show a book's listings, why they were joined, and where each value came from.

    BOOK is its id, as in its page's address or an export.
    """
    with Catalogue(home) as catalogue:
        explanation = catalogue.corrections.explain(book)
    click.echo(plain("\n".join([summary(explanation.book), *_listings(explanation), *_values(explanation)])))


def summary(book: Book) -> str:
    sources = ", ".join(dict.fromkeys(listing.source for listing in book.listings))
    facts = (book.title, book.contributors, book.publisher, book.published, book.format, book.isbn, sources)
    return f"Book {book.id}: " + " · ".join(_text(fact) for fact in facts if fact)


def reasons(bond: Bond) -> str:
    return ", ".join(f"{text} ({points:+})" if points else text for text, points in bond.clues)


def _listings(explanation: Explanation) -> Iterator[str]:
    yield "\nListings"
    for offer in explanation.offers.values():
        listing = offer.listing
        facts = (str(offer.number), listing.source, listing.title, listing.price)
        yield "  " + "  ".join(_text(fact) for fact in facts if fact)
        yield from (f"      {_text(past.price)} until {past.until.astimezone():%Y-%m-%d}" for past in offer.past_prices)
    if len(explanation.offers) > 1:
        yield "\nWhy they are one book"
    if explanation.sharing_isbn > 1:
        yield f"  {explanation.sharing_isbn} listings give the same ISBN"
    yield from (f"  {bond.row} and {bond.other}: {reasons(bond)}" for bond in explanation.bonds)
    if others := [book for book in explanation.formats if book.id != explanation.book.id]:
        yield "\nOther formats"
        yield from (f"  {summary(book)}" for book in others)


def _values(explanation: Explanation) -> Iterator[str]:
    yield "\nValues"
    for origin in explanation.origins:
        yield f"  {origin.field}: {_text(origin.value)}  [{', '.join(origin.sources) or 'put together'}]"
        yield from (f"      not {_text(value)}  [{', '.join(sources)}]" for value, sources in origin.others)


def _text(value: object) -> str:
    match value:
        case tuple():
            text = ", ".join(map(_text, value))
        case Contributor(name, role):
            text = name if role == "author" else f"{name} ({role})"
        case Price(amount, currency):
            text = f"{amount} {currency or ''}"
        case _:
            text = str(value)
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"
