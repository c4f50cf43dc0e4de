import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import click

from frontlist.terminal import count, plain, tell, warn
from mediator.catalogue import Catalogue
from mediator.home import Home
from mediator.sites import Site, SiteFolder, load_site
from wrappers.config.advice import advice
from wrappers.config.types import SiteConfig
from wrappers.errors import FrontlistError
from wrappers.fetch.client import Client
from wrappers.fixture.files import INDEX, fixture_folder, load_fixture, save_fixture
from wrappers.fixture.runs import record, verify
from wrappers.trial import try_first_page

Check = Callable[[Site, SiteConfig], Awaitable[str]]


@click.command()
@click.argument("names", metavar="[CONFIG]...", nargs=-1)
@click.option("--live", is_flag=True, help="Fetch each site's first page and one book's page, and store nothing.")
@click.option("--record", "records", is_flag=True, help="Fetch a few pages of each named site, to keep as its fixture.")
@click.pass_obj
def command(home: Path | None, names: tuple[str, ...], live: bool, records: bool) -> None:
    """Validate configs, given as files or as site ids, and replay their fixtures.

    By default, all of them; with --live, those that are switched on.
    """
    if records and not names:
        raise click.UsageError("Name the sites to record, as in `frontlist check --record my-press`.")
    sites = [_site(home, name) for name in names] or (_switched_on(home) if live else _all(home))
    for site in sites:
        if site.config is None:
            tell(f"Error: {site.error}")
        else:
            warn(site.id, advice(site.config))
    check: Check = partial(_try, Client()) if live else partial(_replay, home)
    worked = asyncio.run(_run_all(partial(_record, home) if records else check, sites))
    if not all(site.config for site in sites):
        raise click.exceptions.Exit(2)
    if not worked:
        raise click.exceptions.Exit(1)


def _site(home: Path | None, name: str) -> Site:
    path = Path(name)
    if path.is_file() or path.name != name:
        return load_site(path)
    return SiteFolder(Home.open(home)).named((name,))[0]


def _all(home: Path | None) -> list[Site]:
    return list(SiteFolder(Home.open(home)).all().values())


def _switched_on(home: Path | None) -> list[Site]:
    with Catalogue(home) as catalogue:
        sites, enabled = catalogue.sites.all().values(), {site.id for site in catalogue.enabled_sites()}
    if off := [site.id for site in sites if site.config and site.id not in enabled]:
        how = f"Name one to try it, as in `frontlist check --live {off[0]}`."
        tell(f"Left alone, being switched off: {count(len(off), 'site')}. {how}")
    return [site for site in sites if site.id not in off]


async def _run_all(check: Check, sites: list[Site]) -> bool:
    outcomes = [(site, asyncio.ensure_future(check(site, site.config))) for site in sites if site.config]
    worked = True
    for site, outcome in outcomes:
        try:
            click.echo(plain(f"{site.id}: {await outcome}"))
        except FrontlistError as error:
            tell(f"Error: {site.id}: {error}")
            worked = False
    return worked


async def _try(client: Client, site: Site, config: SiteConfig) -> str:
    harvest = await try_first_page(config, client)
    warn(site.id, harvest.warnings)
    example = "".join(f", such as “{listing.title}”" for listing in harvest.all_listings[:1])
    return f"{count(len(harvest.entries), 'record')} on the first page{example}"


async def _replay(home: Path | None, site: Site, config: SiteConfig) -> str:
    for folder in _fixture_folders(home, site):
        if (folder / INDEX).exists():
            fixture = load_fixture(folder)
            await verify(config, fixture)
            return f"valid, and gives the {count(len(fixture.listings), 'listing')} of its fixture"
    return "valid"


async def _record(home: Path | None, site: Site, config: SiteConfig) -> str:
    fixture, folder = await record(config), _fixture_folders(home, site)[0]
    save_fixture(fixture, folder)
    return f"{count(len(fixture.listings), 'listing')} from {count(len(fixture.exchanges), 'page')} saved in {folder}"


def _fixture_folders(home: Path | None, site: Site) -> list[Path]:
    """The one to write comes first: beside the config, but never among the installed files."""
    folders = [Home.open(home).configs, site.path.parent] if site.shipped else [site.path.parent]
    return [fixture_folder(folder, site.id) for folder in folders]
