import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from frontlist.commands.crawl import crawl_with_progress
from frontlist.commands.serve import port_option, run_until_stopped
from frontlist.demo.publishers import DemoPublishers
from frontlist.terminal import tell
from mediator.catalogue import Catalogue
from web.app import serving
from web.trust import Trust

_NOTICE = "This is the demo. Its books, their authors and their presses are invented."


@click.command()
@port_option
def command(port: int) -> None:
    """Start invented publishers on this computer, crawl them and serve the search page. Nothing is kept."""
    with (
        TemporaryDirectory(prefix="frontlist-demo-", ignore_cleanup_errors=True) as home,
        Catalogue(Path(home), has_worker=True) as catalogue,
    ):
        run_until_stopped(_demo(catalogue, port))


async def _demo(catalogue: Catalogue, port: int) -> None:
    async with DemoPublishers(catalogue.clock().astimezone().date()) as publishers:
        publishers.write_configs(catalogue.home.configs)
        tell(f"Crawling {len(publishers.sites)} invented publishers…")
        await crawl_with_progress(catalogue, catalogue.enabled_sites())
        newcomer = publishers.newcomer.url + publishers.newcomer.list_path
        trust = Trust(own_sites=(newcomer, *(site.url for site in publishers.sites.values())))
        redesigns = {name: site.redesign for name, site in publishers.sites.items() if site.has_rules}
        async with serving(catalogue, trust, port, _NOTICE, redesigns) as address:
            click.echo(f"\nFrontlist is at {address}")
            tell(f"The publishers' configs are in {catalogue.home.configs}. Ctrl-C stops.")
            await asyncio.Event().wait()
