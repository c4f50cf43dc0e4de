from pathlib import Path

import click
from rich.filesize import decimal

from frontlist.terminal import tell
from mediator.backup import back_up
from mediator.home import Home


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def command(home: Path | None, path: Path) -> None:
    """Write the database, the configs and the password to one ZIP file. A server may be running."""
    back_up(Home.open(home), path)
    tell(f"Wrote {path} ({decimal(path.stat().st_size)}).")
