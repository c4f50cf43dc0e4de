import os
import sys
from pathlib import Path

import click

from frontlist.terminal import tell
from mediator.home import Home
from web.password import PASSWORD_VARIABLE, Password


@click.command()
@click.pass_obj
def command(home: Path | None) -> None:
    """Set the admin password, which an exposed server asks for. It is typed twice, or read from standard input."""
    if sys.stdin.isatty():
        typed = click.prompt("New admin password", hide_input=True, confirmation_prompt=True, err=True)
    else:
        typed = sys.stdin.readline()
    Password(Home.open(home)).store(typed)
    if os.environ.get(PASSWORD_VARIABLE):
        tell(f"The password is stored, but a server that has {PASSWORD_VARIABLE} set uses that one.")
    else:
        tell("The password is set. It holds at once, and everyone is logged out.")
