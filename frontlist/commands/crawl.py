import asyncio
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from frontlist.terminal import count, plain, tell, warn
from mediator.catalogue import Catalogue
from mediator.crawl.network import OFFLINE
from mediator.sites import Site
from mediator.store.runs import Run


@click.command()
@click.argument("names", metavar="[SITE]...", nargs=-1)
@click.option("--due", is_flag=True, help="Only the sites whose time has come, as from cron.")
@click.option("--full", is_flag=True, help="Read every page again, also those of unchanged books.")
@click.pass_obj
def command(home: Path | None, names: tuple[str, ...], due: bool, full: bool) -> None:
    """Crawl the named sites, or all that are switched on."""
    with Catalogue(home) as catalogue:
        sites = catalogue.sites.named(names) if names else catalogue.enabled_sites()
        if not sites:
            tell(f"No site is on. Put a config in {catalogue.home.configs}, or see `frontlist sites`.")
        if due:
            ripe = catalogue.due_sites()
            sites = [site for site in sites if site in ripe or site.error]
        if not asyncio.run(crawl_with_progress(catalogue, sites, full)):
            raise click.exceptions.Exit(1)


async def crawl_with_progress(catalogue: Catalogue, sites: Sequence[Site], full: bool = False) -> bool:
    """Whether every site succeeded."""
    console = Console(stderr=True)
    name, found = (TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[found]}"))
    bars = Progress(
        name, BarColumn(), found, TimeElapsedColumn(), console=console, transient=True, disable=not console.is_terminal
    )
    with bars:
        tasks = {site.id: bars.add_task(site.id, total=_pages(site), found="") for site in sites}
        runs = await catalogue.crawl(
            sites, full, lambda site, so_far: bars.update(tasks[site], advance=1, found=count(so_far, "listing"))
        )
    for site, run in runs.items():
        if not (run and run.outcome == "offline"):
            _report(site, run)
    if any(run and run.outcome == "offline" for run in runs.values()):
        tell(f"Error: {OFFLINE}")
    return not any(run and run.error for run in runs.values())


def _pages(site: Site) -> int | None:
    if site.config is None or site.config.books.paging.last is None:
        return None
    books = site.config.books
    return ((books.paging.last or 0) - books.paging.first + 1) * len(books.request.urls)


def _report(site: str, run: Run | None) -> None:
    if run is None:
        tell(f"{site}: another process is crawling it now.")
        return
    warn(site, list(run.warnings), run.warning_count)
    if run.repair:
        tell(f"{site}: the site has changed, and its rules were mended. {run.repair}")
    if run.found:
        click.echo(plain(f"{site}: {count(run.found, 'listing')}, {run.added:,} new, {run.changed:,} changed"))
    elif not run.error:
        click.echo(plain(f"{site}: its list is empty at present"))
    if run.error:
        advice = f" See `frontlist sites show {site}`." if run.outcome == "changed" else ""
        tell(f"Error: {site}: {run.error}{advice}")
