"""Runs the benchmarks, and prints one table."""

import sys
import time
from importlib import import_module

import click

from benchmarks.report import print_rows

NAMES = (
    "start_up",
    "crawling",
    "live_search",
    "import_speed",
    "merge_scale",
    "export_scale",
    "search_speed",
    "search_during_crawl",
    "search_quality",
    "learning",
)


@click.command(help="Runs the named benchmarks, or all. Exits with 1 if a target is missed.")
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    chosen, rows = [name for name in NAMES if name in names or not names], []
    for number, name in enumerate(chosen, 1):
        click.echo(f"[{number}/{len(chosen)}] {name} ... ", nl=False, err=True)
        started = time.perf_counter()
        try:
            rows += import_module(f"benchmarks.{name}").run()
        except BaseException:
            click.echo("stopped", err=True)
            print_rows(rows)  # what has been measured is not lost
            raise
        click.echo(f"{time.perf_counter() - started:.0f} s", err=True)
    print_rows(rows)
    sys.exit(not all(row.holds for row in rows))


main(prog_name="python -m benchmarks")
