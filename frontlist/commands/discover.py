import asyncio
import re
from pathlib import Path

import click

from frontlist.terminal import count, plain, tell, warn
from wrappers.config.types import BookList, RequestPlan, SiteConfig
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.fetch.client import Client, Manners
from wrappers.files import read_file, write_output
from wrappers.learn.discovery.book_rules import discover_book
from wrappers.learn.discovery.found import Discovery, SiteDiscovery
from wrappers.learn.discovery.lists import listed
from wrappers.learn.discovery.paging import plain_address
from wrappers.learn.discovery.site import discover_saved, discover_site
from wrappers.learn.discovery.visit import Visit
from wrappers.schema.records import flatten, split_formats

MANNERS = Manners(delay=1.0, concurrency=1)
_SHOWN_BOOKS = 3
_SHOWN_CHARACTERS = 100


@click.command()
@click.argument("source", metavar="PAGE")
@click.option("--url", help="Where a saved page came from.")
@click.option("--single", is_flag=True, help="The page is one book's own, not a list.")
@click.option(
    "-o",
    "--output",
    metavar="CONFIG",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The config to write.",
)
def command(source: str, url: str | None, single: bool, output: Path) -> None:
    """Write a config for a list of books, with no marks. PAGE is a saved file or a URL."""
    if is_address(source):
        if url:
            raise InputError("--url is for saved pages", remedy="Leave it out.")
        site = asyncio.run(discover_live(web_address(source), output.stem, single))
    else:
        page = Page.decode(web_address(url) if url else "", read_file(Path(source)), name=source)
        site = _one_book(page, output.stem) if single else discover_saved(page, output.stem)
    write_output(output, site.xml, () if is_address(source) else [Path(source)])
    preview(site)
    tell(f"Wrote {output}.")


def is_address(source: str) -> bool:
    """People leave out https://, so what is no file may be an address that starts with its host."""
    return "://" in source or (
        bool(re.match(r"www\.|[\w-]+(?:\.[\w-]+)+(?::\d+)?/", source)) and not Path(source).exists()
    )


def web_address(typed: str) -> str:
    address = typed.strip() if "://" in typed else f"https://{typed.strip()}"
    if not re.fullmatch(r"(?i)https?://[^\s/?#]*[.:\w](?:[/?#].*)?", address):
        raise InputError(f"“{typed}” is not a web address", remedy="Copy it from the browser.")
    return address


async def discover_live(url: str, site_id: str | None, single: bool = False) -> SiteDiscovery:
    async with Client().session([url], MANNERS) as session:
        if single:
            return _one_book(await Visit(session).page(url), site_id or "")
        return await discover_site(url, session, site_id)


def _one_book(page: Page, site_id: str) -> SiteDiscovery:
    rules = discover_book(page)
    books = BookList(RequestPlan((plain_address(page),) if page.url else ()), rules=rules)
    config = SiteConfig(id=site_id, name=site_id, books=books)
    return SiteDiscovery(config, page, Discovery(rules, [], [], sure=True), listed(rules, page))


def preview(site: SiteDiscovery) -> None:
    config = site.config
    click.echo(plain(f"{config.name}: {count(len(site.records), 'book')} on {site.page.name}"))
    for record in site.records[:_SHOWN_BOOKS]:
        click.echo()
        shown: dict[str, list[str]] = {}
        for name, values in split_formats(record)[0].items():
            for key, text in (pair for value in values for pair in flatten(name, value)):
                shown.setdefault(key, []).append(" ".join(text.split()))
        width = max(12, *map(len, shown))
        for name, texts in shown.items():
            line = "; ".join(texts)
            click.echo(plain(f"  {name:<{width}} {line[:_SHOWN_CHARACTERS]}{'…' * (len(line) > _SHOWN_CHARACTERS)}"))
    extras = {"its further pages": site.is_paged, "each book's own page": config.detail, "its search": config.search}
    if used := [name for name, given in extras.items() if given]:
        click.echo(f"\nThe config also reads: {', '.join(used)}.")
    warn(config.id, site.discovery.doubts)
