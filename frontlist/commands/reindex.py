from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from frontlist.terminal import count
from mediator.book import Book
from mediator.catalogue import Catalogue
from mediator.search.cluster.address import Address, parse_address
from mediator.search.engines import take_url_from_environment


@click.command()
@click.option(
    "--index-url",
    metavar="URL",
    help="Move the index there: https://USER@HOST:9200?ca=FILE for OpenSearch, or `embedded`. The home remembers it.",
)
@click.pass_obj
def command(home: Path | None, index_url: str | None) -> None:
    """Rebuild the search index from the catalogue. Searches go on in the old one until the new one is whole."""
    inherited = take_url_from_environment()  # or opening the catalogue would switch before the index is built
    url = index_url or inherited
    with Catalogue(home) as catalogue:
        address = _with_password(parse_address(url)) if url else catalogue.index.address()
        total, console = catalogue.book_count(), Console(stderr=True)

        def progress(books: Iterable[Book]) -> Iterable[Book]:
            return track(books, "Indexing", total, console=console, transient=True) if console.is_terminal else books

        catalogue.index.reindex(address, progress)
        place = f"OpenSearch at {address.url}" if address else "the embedded index"
        click.echo(f"{count(catalogue.book_count(), 'book')} in {place}")


def _with_password(address: Address | None) -> Address | None:
    if address and address.user and address.password is None:
        return replace(address, password=click.prompt(f"Password of {address.user}", hide_input=True, err=True))
    return address
