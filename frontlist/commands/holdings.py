from pathlib import Path

import click
from w3lib.encoding import resolve_encoding

from frontlist.terminal import count, plain, tell, warn
from mediator.catalogue import Catalogue
from mediator.selection.holdings_file import read_holdings


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List what the library is known to own."""
    if context.invoked_subcommand:
        return
    with Catalogue(context.obj) as catalogue:
        lists, owned = catalogue.desk.holdings.lists(), catalogue.desk.holdings.owned_count()
    for held in lists:
        click.echo(plain(f"{held.name}: {count(held.used, 'record')}, added {held.added.astimezone():%Y-%m-%d}"))
    if lists:
        click.echo(f"Owned, of the catalogue's books: {owned:,}")
    else:
        tell("No holdings yet. Add some with `frontlist holdings add FILE`.")


@command.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--name", help="It replaces the holdings of this name. Default: the file's name.")
@click.option("--encoding", help="Where the file does not show it, such as gbk or big5.")
@click.pass_obj
def add(home: Path | None, path: Path, name: str | None, encoding: str | None) -> None:
    """Take in a list of ISBNs, a spreadsheet, MARC 21, MARCXML or CNMARC."""
    if encoding and not resolve_encoding(encoding):
        raise click.BadParameter("give one such as utf-8, gbk or big5", param_hint="--encoding")
    with Catalogue(home) as catalogue:
        records = read_holdings(path, encoding and resolve_encoding(encoding))
        report = catalogue.desk.holdings.take_in(records, name or path.name)
        owned = catalogue.desk.holdings.owned_count()
    faults = [f"{fault.place}: left out: {fault.reason}." for fault in report.faults]
    warn(str(path), faults, report.fault_count)
    click.echo(
        f"{report.used:,} of {count(report.records, 'record')} could be used: "
        f"{report.with_isbn:,} with an ISBN, {report.title_only:,} by title alone.\n"
        f"Owned, of the catalogue's books: {owned:,}"
    )


@command.command()
@click.argument("name")
@click.pass_obj
def remove(home: Path | None, name: str) -> None:
    """Forget the holdings of this name."""
    with Catalogue(home) as catalogue:
        catalogue.desk.holdings.remove(name)
