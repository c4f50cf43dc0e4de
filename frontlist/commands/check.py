import asyncio
from pathlib import Path

import click

from frontlist.terminal import count, plain, tell, warn
from mediator.home import Home
from mediator.sites import Site, SiteFolder, load_site
from wrappers.config.advice import advice
from wrappers.config.types import SiteConfig
from wrappers.errors import FrontlistError
from wrappers.fetch.client import Client
from wrappers.trial import try_first_page


@click.command()
@click.argument("names", metavar="[CONFIG]...", nargs=-1)
@click.option("--live", is_flag=True, help="Also fetch each site's first page and one book's page, and store nothing.")
@click.pass_obj
def command(home: Path | None, names: tuple[str, ...], live: bool) -> None:
    """Validate configs, given as files or as site ids; by default, all of them."""
    sites = [_site(home, name) for name in names] or list(SiteFolder(Home.open(home)).all().values())
    for site in sites:
        if site.config is None:
            tell(f"Error: {site.error}")
        else:
            warn(site.id, advice(site.config))
            if not live:
                click.echo(plain(f"{site.id}: valid"))
    configs = [site.config for site in sites if site.config]
    worked = asyncio.run(_try_all(configs)) if live else True
    if len(configs) < len(sites):
        raise click.exceptions.Exit(2)
    if not worked:
        raise click.exceptions.Exit(1)


def _site(home: Path | None, name: str) -> Site:
    path = Path(name)
    if path.is_file() or path.name != name:
        return load_site(path)
    return SiteFolder(Home.open(home)).named((name,))[0]


async def _try_all(configs: list[SiteConfig]) -> bool:
    client = Client()
    return all(await asyncio.gather(*(_try(config, client) for config in configs)))


async def _try(config: SiteConfig, client: Client) -> bool:
    try:
        harvest = await try_first_page(config, client)
    except FrontlistError as error:
        tell(f"Error: {config.id}: {error}")
        return False
    warn(config.id, harvest.warnings)
    example = "".join(f", such as “{listing.title}”" for listing in harvest.all_listings[:1])
    click.echo(plain(f"{config.id}: {count(len(harvest.entries), 'record')} on the first page{example}"))
    return True
