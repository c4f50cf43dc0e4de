from datetime import datetime
from pathlib import Path

import click
from rich.cells import cell_len, set_cell_size

from frontlist.terminal import plain, tell
from mediator.catalogue import Catalogue
from mediator.crawl.health import SiteHealth


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show each site's state, count, last crawl and error."""
    if context.invoked_subcommand:
        return
    with Catalogue(context.obj) as catalogue:
        statuses, counts = catalogue.health(), catalogue.listing_counts()
    used = [status for status in statuses if not status.offered]
    if used:
        rows = [_row(status, counts.get(status.site.id, 0)) for status in used]
        _table([["SITE", "NAME", "STATE", "LISTINGS", "LAST GOOD CRAWL", "NEXT CRAWL"], *rows])
    else:
        click.echo(f"No site is on yet. Put a config in {catalogue.home.configs} and run `frontlist crawl`.")
    for status in used:
        if status.error:
            click.echo(plain(f"\n{status.site.id}: {status.error}"))
    if offered := [status.site for status in statuses if status.offered]:
        click.echo("\nReady to switch on with `frontlist sites enable SITE...` (none has been checked live):")
        _table([[f"  {site.id}", site.name] for site in offered])


@command.command()
@click.argument("names", metavar="SITE...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every site.")
@click.pass_obj
def enable(home: Path | None, names: tuple[str, ...], everything: bool) -> None:
    """Switch sites on."""
    _switch(home, names, everything, enabled=True)
    tell("A running server crawls them now; otherwise run `frontlist crawl`.")


@command.command()
@click.argument("names", metavar="SITE...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every site.")
@click.pass_obj
def disable(home: Path | None, names: tuple[str, ...], everything: bool) -> None:
    """Switch sites off. Their books stay in the catalogue."""
    _switch(home, names, everything, enabled=False)


def _switch(home: Path | None, names: tuple[str, ...], everything: bool, enabled: bool) -> None:
    if not names and not everything:
        raise click.UsageError("Name a site, or give --all.")
    with Catalogue(home) as catalogue:
        for site in catalogue.sites.all().values() if everything else catalogue.sites.named(names):
            catalogue.set_enabled(site, enabled)
            click.echo(plain(f"{site.id}: {'on' if enabled else 'off'}"))


def _row(status: SiteHealth, listings: int) -> list[str]:
    crawled = _time(status.last_success.finished if status.last_success else None)
    return [status.site.id, status.site.name, status.state, f"{listings:,}", crawled, _time(status.next_crawl)]


def _time(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else "-"


def _table(rows: list[list[str]]) -> None:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo(plain("  ".join(map(set_cell_size, row, widths)).rstrip()))
