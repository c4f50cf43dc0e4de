from pathlib import Path

import click

from frontlist.commands.explain import BOOK_ID, summary
from frontlist.terminal import plain
from mediator.catalogue import Catalogue


@click.command()
@click.argument("book", type=BOOK_ID)
@click.argument("listings", metavar="[LISTING]...", nargs=-1)
@click.option("--work", is_flag=True, help="Take the whole book out of its work instead.")
@click.pass_obj
def command(home: Path | None, book: int, listings: tuple[str, ...], work: bool) -> None:
    """Take listings out of a book. No crawl undoes it.

    A LISTING is a site's id, or a number that `frontlist explain BOOK` shows.
    """
    if work and listings:
        raise click.UsageError("--work moves the whole book, so it takes no LISTING.")
    with Catalogue(home) as catalogue:
        corrections = catalogue.corrections
        parted = corrections.split_from_work(book) if work else corrections.split(book, listings)
        catalogue.mend_index()
    click.echo(f"Book {parted.id} is now work {parted.work}." if work else plain(summary(parted)))
