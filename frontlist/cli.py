"""The `frontlist` command. It imports only the command that is asked for, so that it starts at once."""

import gc
import io
import sys
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from typing import Any

import click

from frontlist.index_option import index_url_option
from frontlist.stopping import stop_promptly_on_signals
from wrappers.errors import FrontlistError, InputError

COMMANDS = {
    "demo": "Try Frontlist on invented publishers.",
    "serve": "Run the search page, the API and the scheduler.",
    "password": "Set the admin password, which an exposed server asks for.",
    "add": "Add a publisher by its URL, and crawl it.",
    "crawl": "Crawl sites now.",
    "search": "Search the catalogue.",
    "export": "Write out every matching book.",
    "import": "Take in a catalogue file as a source.",
    "sites": "Show each site's health; switch sites on and off.",
    "follow": "List, save and send digests of saved searches.",
    "shortlist": "Show the shortlist, or write it out as an order.",
    "holdings": "Take in what the library owns.",
    "explain": "Show where a book's values came from, and why its listings were joined.",
    "doubts": "List the pairs that may be one book.",
    "join": "Make two books one.",
    "split": "Take listings out of a book.",
    "check": "Validate configs.",
    "extract": "Run one config, and store nothing.",
    "learn": "Learn a config from marked records.",
    "discover": "Learn a config from a page alone.",
    "repair": "Mend a config from known records, after a redesign.",
    "backup": "Write everything that is stored to one file.",
    "restore": "Put a backup in the place of what is stored.",
    "reindex": "Rebuild the search index, or move it to OpenSearch.",
    "xquery": "Print a config's rules as one XQuery.",
    "schema": "Print the XML schema of books or of configs.",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = import_module(f"frontlist.commands.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FrontlistError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except BrokenPipeError:
            raise  # as into `head`: click ends quietly
        except OSError as error:
            remedy = "Check that the disk has room, and that Frontlist may write there."
            click.echo(
                f"Error: {FrontlistError(error.strerror or str(error), where=error.filename, remedy=remedy)}", err=True
            )
            ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    envvar="FRONTLIST_HOME",
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder of the database, the index and site_configs/. Default: FRONTLIST_HOME, or your user data folder.",
)
@index_url_option
@click.version_option(package_name="frontlist")
@click.pass_context
def cli(context: click.Context, home: Path | None) -> None:
    """Follows publishers' sites and gives one place to search their new books."""
    context.obj = home


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale, as pipes on Windows need
    gc.set_threshold(10_000)  # at the default of 700, the collector keeps revisiting a batch of books still in use
    stop_promptly_on_signals()
    cli(prog_name="frontlist")
