from pathlib import Path

import click

from frontlist.terminal import count, tell
from mediator.backup import restore
from mediator.catalogue import Catalogue
from mediator.home import Home


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def command(home: Path | None, path: Path) -> None:
    """Put a backup in the place of what is stored, which is itself backed up first. A server may be running."""
    if kept := restore(Home.open(home), path, on_wait=lambda what: tell(f"Waiting for {what}…")):
        tell(f"What was here before is in {kept}.")
    with Catalogue(home) as catalogue:
        catalogue.mend_index()
        tell(f"Restored {count(catalogue.book_count(), 'book')} from {path}.")
