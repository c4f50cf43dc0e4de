import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path

import click
from yarl import URL

from frontlist.index_option import index_url_option
from frontlist.terminal import tell
from mediator.catalogue import Catalogue
from web.app import serving
from web.password import Password
from web.trust import Trust, how_to_set_a_password
from wrappers.fetch.settings import allow_networks

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other address exposes the server.")
@port_option
@click.option("--public-url", help="The address that people use, as behind a reverse proxy. Exposes the server.")
@click.option(
    "--allow-network",
    multiple=True,
    metavar="NETWORK",
    help="A private network, such as 10.0.0.0/8, whose addresses may be pasted and crawled. Repeatable.",
)
@index_url_option
@click.pass_obj
def command(home: Path | None, host: str, port: int, public_url: str | None, allow_network: tuple[str, ...]) -> None:
    """Serve the search page and the API, and crawl each site when it is due."""
    allow_networks(" ".join(allow_network), where="--allow-network")
    trust = Trust(host, None if public_url is None else _web_address(public_url))
    with Catalogue(home, has_worker=True) as catalogue:
        run_until_stopped(_serve(catalogue, trust, port))


def run_until_stopped(server: Coroutine[None, None, None]) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(server)


async def _serve(catalogue: Catalogue, trust: Trust, port: int) -> None:
    async with serving(catalogue, trust, port) as address:
        click.echo(f"Frontlist is at {trust.public_url or address}")
        tell(f"Configs are read from {catalogue.home.configs}. Ctrl-C stops.")
        if trust.exposed and not Password(catalogue.home).fingerprint():
            tell(how_to_set_a_password())
        await asyncio.Event().wait()


def _web_address(text: str) -> URL:
    with suppress(ValueError):
        if (url := URL(text)).scheme in ("http", "https") and url.host and url.path == "/":
            return url
    raise click.BadParameter(
        "give an address with no path, such as https://books.example.org", param_hint="--public-url"
    )
