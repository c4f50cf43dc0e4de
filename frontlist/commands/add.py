import asyncio
import sys
from collections.abc import Container
from dataclasses import replace
from itertools import count
from pathlib import Path

import click

from frontlist.commands.crawl import crawl_with_progress
from frontlist.commands.discover import discover_live, preview, web_address
from frontlist.terminal import tell
from mediator.catalogue import Catalogue
from wrappers.errors import InputError


@click.command()
@click.argument("url")
@click.option("--id", "site_id", metavar="SITE", help="What to call the site. Default: after its host.")
@click.pass_obj
def command(home: Path | None, url: str, site_id: str | None) -> None:
    """Find the new books at URL, show a preview, save the site and crawl it. A home page will do."""
    with Catalogue(home) as catalogue:
        if site_id and site_id.casefold() in _ids(catalogue):
            raise InputError(f"there is a site “{site_id}” already", remedy="Give --id another name.")
        found = asyncio.run(discover_live(web_address(url), site_id))
        for site in catalogue.sites.all().values():
            if not site.shipped and site.config and site.config.books.request.urls == found.config.books.request.urls:
                raise InputError(
                    f"this list is the site “{site.id}” already", remedy=f"Run `frontlist crawl {site.id}`."
                )
        found = replace(found, config=replace(found.config, id=_unused(found.config.id, _ids(catalogue))))
        preview(found)
        if not found.discovery.sure and sys.stdin.isatty():
            click.confirm("Add it all the same?", default=True, abort=True, err=True)
        site = catalogue.versions.save(found.config.id, found.xml, f"Discovered at {found.page.url}")
        tell(f"Saved as {site.path}.")
        if not asyncio.run(crawl_with_progress(catalogue, [site])):
            raise click.exceptions.Exit(1)


def _ids(catalogue: Catalogue) -> set[str]:
    """Imported files are sources too. Letter case does not tell file names apart everywhere."""
    return {name.casefold() for name in (*catalogue.sites.all(), *catalogue.listing_counts())}


def _unused(name: str, taken: Container[str]) -> str:
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name.casefold() not in taken)
