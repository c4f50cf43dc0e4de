from pathlib import Path

import click

from frontlist.commands.explain import BOOK_ID, reasons, summary
from frontlist.terminal import count, plain, tell
from mediator.catalogue import Catalogue


@click.group(invoke_without_command=True)
@click.option("--limit", type=click.IntRange(1, 10**9), default=20, show_default=True)
@click.pass_context
def command(context: click.Context, limit: int) -> None:
    """List the pairs that may be one book, likeliest first."""
    if context.invoked_subcommand:
        return
    with Catalogue(context.obj) as catalogue:
        doubts, total = catalogue.corrections.doubts(0, limit), catalogue.corrections.doubt_count()
    for doubt in doubts:
        click.echo(plain(f"{summary(doubt.one)}\n{summary(doubt.other)}\n    {reasons(doubt.bond)}\n"))
    advice = "Settle one with `frontlist join BOOK OTHER` or `frontlist doubts dismiss BOOK OTHER`."
    tell(f"{len(doubts):,} of {count(total, 'pair')} shown. {advice}" if total else "No pair is in doubt.")


@command.command()
@click.argument("book", type=BOOK_ID)
@click.argument("other", type=BOOK_ID)
@click.pass_obj
def dismiss(home: Path | None, book: int, other: int) -> None:
    """Say that two books are not one."""
    with Catalogue(home) as catalogue:
        catalogue.corrections.keep_apart(book, other)
        catalogue.mend_index()
    click.echo(f"Books {book} and {other} stay apart.")
