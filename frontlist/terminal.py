"""Standard output for data, standard error for everything else."""

import re
import sys
from collections.abc import Iterable

import click

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SHOWN_WARNINGS = 10


def plain(text: str) -> str:
    """Text from a site must not be able to drive the terminal."""
    return _CONTROLS.sub("", text)


def tell(message: str) -> None:
    click.echo(plain(message), err=True)


def warn(site: str, warnings: list[str], total: int | None = None) -> None:
    for warning in warnings[:_SHOWN_WARNINGS]:
        tell(f"Warning: {site}: {warning}")
    if (unshown := (total or len(warnings)) - _SHOWN_WARNINGS) > 0:
        tell(f"Warning: {site}: and {unshown:,} more.")


def emit(chunks: Iterable[bytes]) -> None:
    sys.stdout.buffer.writelines(chunks)
    sys.stdout.buffer.flush()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
