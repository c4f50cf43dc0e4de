from pathlib import Path

import click

from frontlist import site_reports
from frontlist.terminal import count, plain, tell
from mediator.catalogue import Catalogue

_site_argument = click.argument("name", metavar="SITE")


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show each site's state, recent crawls, field coverage, errors and repairs."""
    if context.invoked_subcommand:
        return
    with Catalogue(context.obj) as catalogue:
        statuses, counts = catalogue.health(), catalogue.listing_counts()
        reports = [catalogue.oversight.report(status) for status in statuses if not status.offered]
    lines = list(site_reports.overview(reports, counts))
    if not reports:
        lines = [f"No site is on yet. Run `frontlist add URL`, or put a config in {catalogue.home.configs}."]
    if offered := [status.site for status in statuses if status.offered]:
        lines.append("\nReady to switch on with `frontlist sites enable SITE...` (none has been checked live):")
        lines += site_reports.table([[f"  {site.id}", site.name] for site in offered])
    click.echo(plain("\n".join(lines)))


@command.command()
@_site_argument
@click.pass_obj
def show(home: Path | None, name: str) -> None:
    """One site's crawls, held pages, proposed repair and versions."""
    with Catalogue(home) as catalogue:
        (site,) = catalogue.sites.named((name,))
        report = catalogue.oversight.report(catalogue.health_of(site))
        lines = site_reports.in_full(report, catalogue.listing_counts(), catalogue.oversight.held_pages(site))
        click.echo(plain("\n".join(lines)))


@command.command()
@_site_argument
@click.pass_obj
def accept(home: Path | None, name: str) -> None:
    """Store the site's held pages, and judge later pages by them."""
    with Catalogue(home) as catalogue:
        stored = catalogue.oversight.accept(*catalogue.sites.named((name,)))
        catalogue.do_chores()
    click.echo(plain(f"{name}: {count(stored, 'listing')} accepted"))


@command.command()
@_site_argument
@click.pass_obj
def approve(home: Path | None, name: str) -> None:
    """Apply the repair that was proposed."""
    with Catalogue(home) as catalogue:
        site = catalogue.versions.apply_proposal(*catalogue.sites.named((name,)))
    click.echo(plain(f"{site.id}: the repair is written to {site.path}"))


@command.command()
@_site_argument
@click.argument("version", type=int, required=False)
@click.pass_obj
def rollback(home: Path | None, name: str, version: int | None) -> None:
    """Go back to a version of the config; by default, to the one before."""
    with Catalogue(home) as catalogue:
        (site,) = catalogue.sites.named((name,))
        catalogue.versions.roll_back(site, version)
        click.echo(plain(f"{site.id}: {catalogue.versions.of(site.id)[0].reason}"))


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
