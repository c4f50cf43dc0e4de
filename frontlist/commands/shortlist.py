from pathlib import Path

import click

from frontlist.output import chosen_format, deliver, output_option
from frontlist.terminal import count, plain, tell
from mediator.catalogue import Catalogue
from mediator.export.formats import FORMATS
from mediator.selection import order
from wrappers.schema.types import Price

_books = click.argument("ids", metavar="BOOK...", nargs=-1, required=True, type=click.IntRange(1, 10**18))


@click.group(invoke_without_command=True)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="csv and xlsx give an order sheet; the others, the books alone.",
)
@click.option("-o", "short_output", hidden=True, type=click.Path(dir_okay=False, path_type=Path))
@output_option
@click.pass_context
def command(context: click.Context, form: str | None, output: Path | None, short_output: Path | None) -> None:
    """Show the shortlist and its totals, or write it out as an order."""
    if context.invoked_subcommand:
        return
    output = output or short_output
    with Catalogue(context.obj) as catalogue:
        lines, today = catalogue.desk.marks.shortlist(), catalogue.clock().astimezone().date()
        names = {site.id: site.name for site in catalogue.sites.all().values()}
    if form or output:
        deliver(order.write(lines, chosen_format(form, output, default="csv"), today, names), output)
    else:
        _show(lines)
    if not lines:
        tell("The shortlist is empty. Add to it on the search page, or with `frontlist shortlist add BOOK`.")


@command.command()
@_books
@click.option("--copies", type=int, help="Default: 1.")
@click.option("--note", help="For the order sheet, such as a fund or a branch.")
@click.pass_obj
def add(home: Path | None, ids: tuple[int, ...], copies: int | None, note: str | None) -> None:
    """Shortlist books by their ids, or change their copies and note."""
    with Catalogue(home) as catalogue:
        catalogue.desk.marks.amend(order.Amendment(book, copies, note) for book in ids)


@command.command()
@click.argument("state", type=click.Choice(["ordered", "dismissed", "none"]))
@_books
@click.pass_obj
def mark(home: Path | None, state: str, ids: tuple[int, ...]) -> None:
    """Mark books as ordered or dismissed, or take their marks off."""
    with Catalogue(home) as catalogue:
        catalogue.desk.marks.put(ids, None if state == "none" else state)


def _show(lines: list[order.Line]) -> None:
    for line in lines:
        price = _money(line.price) if line.price else "no price"
        note = f"  ({line.note})" if line.note else ""
        click.echo(plain(f"{line.book.id}  {line.book.title}  {line.copies} × {price}{note}"))
    if totals := order.totals(lines):
        unpriced = sum(not line.price for line in lines)
        rest = f", and {count(unpriced, 'book')} with no price" if unpriced else ""
        click.echo(f"Total: {' + '.join(map(_money, totals))}{rest}")


def _money(price: Price) -> str:
    return f"{price.amount:,} {price.currency or ''}".rstrip()
