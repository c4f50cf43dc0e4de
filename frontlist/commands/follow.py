import sys
from pathlib import Path

import click

from frontlist.commands.search import query_text
from frontlist.terminal import count, plain, tell
from mediator.catalogue import Catalogue
from mediator.selection.digest import describe
from mediator.selection.following import DIGESTS
from mediator.store.outbox import Address
from wrappers.errors import FrontlistError

_NUMBER = click.IntRange(1, 10**18)


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the saved searches, and the addresses that their digests go to."""
    if context.invoked_subcommand:
        return
    with Catalogue(context.obj) as catalogue:
        desk = catalogue.desk
        searches, unread, addresses = (
            desk.following.searches(),
            desk.following.unread_counts(),
            desk.notices.addresses(),
        )
    for saved in searches:
        click.echo(plain(f"{saved.id}  {saved.name}: {unread.get(saved.id, 0):,} new, digest: {saved.digest}"))
    if not searches:
        tell("No search is saved. Save one with `frontlist follow add QUERY`.")
    for address in addresses:
        click.echo(_describe(address))


@command.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", metavar="QUERY", nargs=-1, required=True)
@click.option("--name", help="Default: the query.")
@click.option("--digest", type=click.Choice(list(DIGESTS)), help="How often to send what is new. Default: never.")
@click.pass_obj
def add(home: Path | None, words: tuple[str, ...], name: str | None, digest: str | None) -> None:
    """Save a search, or change one that is saved."""
    with Catalogue(home) as catalogue:
        following = catalogue.desk.following
        number = following.follow(query_text(words)).id
        following.change(number, name, digest)
        click.echo(plain(f"{number}  {following.numbered(number).name}"))
        if digest not in (None, "never") and not catalogue.desk.notices.addresses():
            tell("Digests have nowhere to go yet. Add an address with `frontlist follow notify`.")


@command.command()
@click.argument("number", type=_NUMBER)
@click.pass_obj
def read(home: Path | None, number: int) -> None:
    """Print what is new in a saved search, and mark it as read."""
    with Catalogue(home) as catalogue:
        following = catalogue.desk.following
        saved, bookmark = following.numbered(number), following.bookmark()
        unread = following.unread(number)
        click.echo(plain("".join(f"{describe(book)}\n\n" for book in unread)), nl=False)
        following.mark_read(number, bookmark)
    if not unread:
        tell(f"Nothing is new in “{saved.name}”.")


@command.command()
@click.argument("number", type=_NUMBER)
@click.pass_obj
def remove(home: Path | None, number: int) -> None:
    """Stop following a search."""
    with Catalogue(home) as catalogue:
        catalogue.desk.following.remove(catalogue.desk.following.numbered(number).id)


@command.command()
@click.option("--test", type=_NUMBER, metavar="NUMBER", help="Send a message to this address instead.")
@click.option("--remove", "unwanted", type=_NUMBER, metavar="NUMBER", help="Remove this address instead.")
@click.pass_obj
def notify(home: Path | None, test: int | None, unwanted: int | None) -> None:
    """Add an Apprise address. It is asked for, or read from standard input, to stay out of the shell's history."""
    with Catalogue(home) as catalogue:
        notices = catalogue.desk.notices
        if unwanted:
            notices.remove_address(unwanted)
        elif not test:
            secret = click.prompt("Address", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
            click.echo(_describe(notices.add_address(secret)))
        elif not notices.test_address(test):
            raise FrontlistError(f"address {test} did not take the message", remedy="Check its host and password.")


@command.command()
@click.pass_obj
def send(home: Path | None) -> None:
    """Send the digests that are due, and what could not be delivered before. Every crawl does so too."""
    with Catalogue(home) as catalogue:
        catalogue.desk.send_news()
        if failing := [address for address in catalogue.desk.notices.addresses() if address.waiting]:
            raise FrontlistError("; ".join(map(_describe, failing)), remedy="They are kept, and tried again.")


def _describe(address: Address) -> str:
    waiting = f", {count(address.waiting, 'message')} waiting" if address.waiting else ""
    return f"Address {address.id} ({address.service}){waiting}"
