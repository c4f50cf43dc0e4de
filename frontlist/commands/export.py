from collections.abc import Iterator
from pathlib import Path

import click

from frontlist.commands.search import query_text
from frontlist.output import QueryCommand, chosen_format, deliver, output_option
from frontlist.terminal import count, tell
from mediator.book import Book
from mediator.catalogue import Catalogue
from mediator.export.formats import FORMATS
from mediator.search.query import parse_query


@click.command(cls=QueryCommand)
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option("--format", "form", type=click.Choice(list(FORMATS), case_sensitive=False), help="Default: xml.")
@output_option
@click.pass_obj
def command(home: Path | None, words: tuple[str, ...], form: str | None, output: Path | None) -> None:
    """Write out every book that matches QUERY, or the whole catalogue."""
    write = FORMATS[chosen_format(form, output, default="xml")].write
    query = parse_query(query_text(words))
    written = 0

    def counted(books: Iterator[Book]) -> Iterator[Book]:
        nonlocal written
        for book in books:
            written += 1
            yield book

    with Catalogue(home) as catalogue:
        deliver(write(counted(catalogue.matching_books(query))), output)
    if output:
        tell(f"Wrote {count(written, 'book')} to {output}.")
