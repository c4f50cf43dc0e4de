from dataclasses import replace
from pathlib import Path

import click

from frontlist.commands.extract import detail_as_list
from frontlist.terminal import tell
from wrappers.config.editing import edited, with_list_rules
from wrappers.config.reader import read_config
from wrappers.config.types import Group, SiteConfig
from wrappers.extract.page import Page
from wrappers.files import read_file, write_output
from wrappers.learn.discovery.found import Declined
from wrappers.learn.examples_file import read_known
from wrappers.learn.repair.mend import Repair, mend, mend_paging

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("config_path", metavar="CONFIG", type=_FILE)
@click.argument("paths", metavar="PAGE...", type=_FILE, nargs=-1, required=True)
@click.option(
    "--known", metavar="RECORDS", type=_FILE, required=True, help="What `extract --raw` gave on earlier pages."
)
@click.option("--url", help="Where the saved pages came from, to resolve links. Default: the config's address.")
@click.option("--detail", is_flag=True, help="Mend the <detail> rules; the pages are books' own.")
@click.option("-o", "--output", metavar="CONFIG", type=_FILE, required=True, help="The config to write.")
def command(
    config_path: Path, paths: tuple[Path, ...], known: Path, url: str | None, detail: bool, output: Path
) -> None:
    """Mend a config after a redesign, from saved pages and the records that earlier pages gave.

    Unless the result is verified against those records, nothing is written and the exit status is 1.
    """
    config = read_config(config_path)
    records, origin = read_known(known)
    address = url or next(iter(config.books.request.urls), origin)
    pages = [Page.decode(address, read_file(path), encoding=config.encoding, name=str(path)) for path in paths]
    rules = (detail_as_list(config) if detail else config).books.rules
    single = detail or (isinstance(rules.records, Group) and rules.records.selector is None)
    repair = mend(rules, pages, records, single=single)
    if not repair.sure:
        remedy = "Nothing was written. Give pages with more of the known books, or use `learn` or `discover`."
        raise Declined(repair.reason, where=str(config_path), remedy=remedy)
    mended = _mended(config, repair, pages[0], detail)
    write_output(output, edited(read_file(config_path), mended, config_path.parent), (known, *paths))
    paging = " The way to the next page was found again." * (mended.books.paging != config.books.paging)
    tell(f"Wrote {output}. {repair.reason}{paging}")


def _mended(config: SiteConfig, repair: Repair, page: Page, detail: bool) -> SiteConfig:
    if detail and config.detail:
        return replace(config, detail=replace(config.detail, rules=repair.rules))
    paging = config.books.paging
    if paging.next or paging.cursor or paging.more:
        config = replace(config, books=replace(config.books, paging=mend_paging(paging, page)))
    return with_list_rules(config, repair.rules)
