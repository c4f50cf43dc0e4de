from pathlib import Path

import click
from w3lib.encoding import resolve_encoding

from frontlist.terminal import count, plain, tell, warn
from mediator.catalogue import Catalogue
from mediator.importing import FileImport
from wrappers.errors import InputError
from wrappers.imports.catalogue_file import CatalogueFile
from wrappers.imports.rows import BadRow
from wrappers.schema.currencies import parse_currency
from wrappers.schema.text import clean
from wrappers.schema.types import Conventions


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(path_type=Path))
@click.option("--source", help="Its name in the catalogue, for rows with no source column. Default: the file's name.")
@click.option("--currency", help="For prices that name none, such as GBP.")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="Where the file cannot show which.")
@click.option("--encoding", help="Where the text comes out garbled, such as gbk or big5.")
@click.pass_obj
def command(
    home: Path | None, path: Path, source: str | None, currency: str | None, dates: str | None, encoding: str | None
) -> None:
    """Take in a catalogue: ONIX, CSV, TSV, XLSX, JSON Lines or Frontlist's XML. Importing again updates."""
    if currency and not parse_currency(currency):
        raise click.BadParameter("give a code such as GBP or CNY", param_hint="--currency")
    if encoding and not resolve_encoding(encoding):
        raise click.BadParameter("give one such as utf-8, gbk or big5", param_hint="--encoding")

    def list_bad_row(row: BadRow) -> None:
        tell(f"Warning: {path}, {row.place}: left out: {row.reason}.")

    file = CatalogueFile(path, encoding and resolve_encoding(encoding))
    source = clean(source or path.stem)
    conventions = Conventions(currency=currency, day_first=None if dates is None else dates == "day-first")
    with Catalogue(home) as catalogue:
        report = catalogue.take_in(FileImport(file, source, conventions, list_bad_row))
    warn(str(path), report.warnings, report.warning_count)
    if report.ambiguous_dates:
        tell(
            f"Warning: {path}: nothing in it settles whether the day or the month comes first, so "
            f"{count(report.ambiguous_dates, 'date')} kept only the year. "
            "Import it again with --dates day-first or --dates month-first."
        )
    if not report.found:
        raise InputError("it holds no books", where=str(path), remedy="Each needs at least a title.")
    sources = f" from {report.sources:,} sources" if report.sources > 1 else ""
    repeats = f", {count(report.read - report.found, 'repeat')} passed over" if report.read > report.found else ""
    click.echo(
        plain(f"{count(report.found, 'listing')}{sources}, {report.added:,} new, {report.changed:,} changed{repeats}")
    )
