from pathlib import Path

import click

from frontlist.commands.search import query_text
from frontlist.terminal import emit
from mediator.catalogue import Catalogue
from mediator.export.formats import WRITERS
from mediator.search.query import parse_query


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="[QUERY]", nargs=-1)
@click.option("--format", "form", type=click.Choice(list(WRITERS), case_sensitive=False), default="xml")
@click.pass_obj
def command(home: Path | None, words: tuple[str, ...], form: str) -> None:
    """Write every book that matches QUERY, or the whole catalogue, to standard output."""
    query = parse_query(query_text(words))
    with Catalogue(home) as catalogue:
        emit(WRITERS[form](catalogue.matching_books(query)))
