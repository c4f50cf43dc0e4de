"""Where a command's books go: to standard output, or to the file given with -o."""

import sys
from collections.abc import Iterable
from pathlib import Path

import click

from frontlist.terminal import emit
from mediator.export.files import replacing
from mediator.export.formats import FORMATS
from wrappers.errors import InputError


class QueryCommand(click.Command):
    """Unknown options are words of the query, so that -word excludes without quoting."""

    ignore_unknown_options = True

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["--help"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # As a real short option, -o would also be found inside -python.
        end = args.index("--") if "--" in args else len(args)
        return super().parse_args(ctx, ["--output" if arg == "-o" else arg for arg in args[:end]] + args[end:])


output_option = click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    callback=lambda _context, _option, path: None if path == Path("-") else path,
    help="Or -o. Write to this file; its extension gives the format, unless --format does.",
)


def chosen_format(name: str | None, output: Path | None, default: str) -> str:
    by_extension = {f".{word}": known for known, form in FORMATS.items() for word in (known, form.extension)}
    if name is None and output is not None and output.suffix.lower() not in ("", ".txt", *by_extension):
        extensions = ", ".join(f".{form.extension}" for form in FORMATS.values())
        raise InputError(f"“{output.suffix}” names no format", remedy=f"Use one of {extensions}, or give --format.")
    name = name or by_extension.get(output.suffix.lower() if output else "", default)
    if name in FORMATS and (form := FORMATS[name]).binary and output is None and sys.stdout.isatty():
        raise InputError(f"{form.label} cannot be shown in a terminal", remedy=f"Add -o books.{form.extension}.")
    return name


def deliver(chunks: Iterable[bytes], output: Path | None) -> None:
    if output is None:
        emit(chunks)
    else:
        with replacing(output) as file:
            file.writelines(chunks)
