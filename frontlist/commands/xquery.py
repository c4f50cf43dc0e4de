from pathlib import Path

import click

from frontlist.commands.extract import detail_as_list
from wrappers.config.reader import read_config
from wrappers.xquery.compiler import compile_rules


@click.command()
@click.argument("config_path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.option("--detail", is_flag=True, help="The <detail> rules instead of the list's.")
def command(config_path: Path, detail: bool) -> None:
    """Print a config's rules as one standard XQuery 3.1, whose context item is the page."""
    config = read_config(config_path)
    click.echo(compile_rules((detail_as_list(config) if detail else config).books.rules), nl=False)
