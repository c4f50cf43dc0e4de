import asyncio
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from frontlist.output import QueryCommand, chosen_format, deliver, output_option
from frontlist.terminal import count, emit, plain, tell
from mediator.book import Book
from mediator.catalogue import Catalogue
from mediator.export.formats import FORMATS
from mediator.search.index import SORTS, Search
from mediator.search.live_results import LiveResults
from mediator.search.query import Query, parse_query


@click.command(cls=QueryCommand)
@click.argument("words", metavar="QUERY", nargs=-1)
@click.option("--live", is_flag=True, help="Also ask the sites now.")
@click.option("--limit", type=click.IntRange(min=1), default=20, show_default=True, help="Of stored books.")
@click.option("--sort", type=click.Choice(SORTS, case_sensitive=False), default="relevance")
@click.option("--format", "form", type=click.Choice(["text", *FORMATS], case_sensitive=False), help="Default: text.")
@output_option
@click.pass_obj
def command(
    home: Path | None, words: tuple[str, ...], live: bool, limit: int, sort: str, form: str | None, output: Path | None
) -> None:
    """Search the catalogue.

    QUERY takes words, "phrases", -word, OR, title:, author:, publisher:, subject:, isbn:, site:,
    published:2025-03..2025-06 and price:10..30.
    """
    form = chosen_format(form, output, default="text")
    text = query_text(words)
    query = parse_query(text)
    with Catalogue(home) as catalogue:
        results = catalogue.search(Search(query, sort=sort, limit=limit, facets=False))
        books, extra = results.books, []
        shown = len(books) if form == "text" and not output else 0
        emit(_text(books[:shown]))  # at once, before the sites have answered
        if live:
            answers = asyncio.run(_ask(catalogue, query))
            books, extra = [answers.freshened(book) for book in books], answers.extra_books
        write = _text if form == "text" else FORMATS[form].write
        deliver(write([*books[shown:], *extra]), output)
        if results.total > len(books):
            tell(f"{len(books):,} of {count(results.total, 'book')} shown; --limit shows more.")
        elif not books and not extra:
            tell(f"No books found. {_advice(catalogue, text)}")


def query_text(words: tuple[str, ...]) -> str:
    if mistyped := next((word for word in words if word.startswith("--") and word[2:3].isalpha()), None):
        raise click.NoSuchOption(mistyped)
    return " ".join(words)


async def _ask(catalogue: Catalogue, query: Query) -> LiveResults:
    async for results in catalogue.ask_sites(query):
        for outcome in results.outcomes[-1:]:
            tell(f"{outcome.site.id}: {outcome.error or f'{outcome.found:,} found'}")
    return results


def _advice(catalogue: Catalogue, text: str) -> str:
    if not catalogue.book_count():
        return "The catalogue is empty: see `frontlist sites`, then `frontlist crawl`."
    suggestion = catalogue.suggest(text)
    return f"Did you mean: {suggestion}" if suggestion else "Try fewer words."


def _text(books: Iterable[Book]) -> Iterator[bytes]:
    for book in books:
        people = ", ".join(person.name for person in book.contributors)
        facts = (people, book.publisher, book.published, book.format, book.isbn)
        lines = [book.title + (f": {book.subtitle}" if book.subtitle else ""), " · ".join(filter(None, facts))]
        for listing in book.listings:
            price = f"{listing.price.amount} {listing.price.currency or ''}".strip() if listing.price else None
            lines.append("  ".join(filter(None, (listing.source, price, listing.link))))
        yield plain("\n    ".join(filter(None, lines)) + "\n").encode()
