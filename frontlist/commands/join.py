from pathlib import Path

import click

from frontlist.commands.explain import BOOK_ID, summary
from frontlist.terminal import plain
from mediator.catalogue import Catalogue


@click.command()
@click.argument("book", type=BOOK_ID)
@click.argument("other", type=BOOK_ID)
@click.option("--work", is_flag=True, help="Keep them as two books, and make them formats of one work.")
@click.pass_obj
def command(home: Path | None, book: int, other: int, work: bool) -> None:
    """Make two books one. No crawl undoes it, and both ids go on working."""
    with Catalogue(home) as catalogue:
        joined = catalogue.corrections.join(book, other, "work" if work else "book")
        catalogue.mend_index()
    click.echo(f"Books {book} and {other} are now work {joined.work}." if work else plain(summary(joined)))
