import click

from frontlist.terminal import emit
from wrappers.config.document import CONFIG_XSD
from wrappers.schema.xml import BOOKS_XSD

_SCHEMAS = {"books": BOOKS_XSD, "config": CONFIG_XSD}


@click.command()
@click.argument("name", type=click.Choice(list(_SCHEMAS), case_sensitive=False))
def command(name: str) -> None:
    """Print the XSD that books or site configs follow."""
    emit([_SCHEMAS[name].read_bytes()])
