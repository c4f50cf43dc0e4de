import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

import click

from frontlist.streaming import streamed
from frontlist.terminal import emit, warn
from wrappers.config.reader import read_config
from wrappers.config.types import Rules, SiteConfig, XQuery
from wrappers.errors import FrontlistError, InputError
from wrappers.extract.page import Page
from wrappers.fetch.client import Client
from wrappers.files import read_file
from wrappers.raw_xml import write_records
from wrappers.schema.json_form import listing_to_json
from wrappers.schema.xml import listing_element, write_books
from wrappers.wrapper import Harvest, Wrapper
from wrappers.xquery.compiler import compile_rules


@click.command()
@click.argument("config_path", metavar="CONFIG", type=click.Path(path_type=Path))
@click.argument("pages", metavar="[PAGE]...", nargs=-1)
@click.option("--raw", is_flag=True, help="Give values as they stand on the page, for any kind of record.")
@click.option("--format", "form", type=click.Choice(["xml", "jsonl"], case_sensitive=False), default="xml")
@click.option("--url", help="Where the saved pages came from, to resolve links. Default: the config's address.")
@click.option("--detail", is_flag=True, help="Read the saved pages with the <detail> rules.")
@click.option(
    "--engine", type=click.Choice(["xpath", "xquery"]), default="xpath", help="xquery runs the rules on Saxon."
)
def command(
    config_path: Path, pages: tuple[str, ...], raw: bool, form: str, url: str | None, detail: bool, engine: str
) -> None:
    """Run one config on saved pages, or else on its site, and print what it finds. Nothing is stored."""
    config = read_config(config_path)
    config = detail_as_list(config) if detail else config
    wrapper = Wrapper(_as_xquery(config) if engine == "xquery" else config)
    output = _raw_output if raw else _listing_output
    notes = _Notes(raw)
    if pages:
        address = url or next(iter(config.books.request.urls), "")
        saved = (Page.decode(address, read_file(Path(page)), encoding=config.encoding, name=page) for page in pages)
        emit(output(notes.watch(wrapper.read(saved)), form))
    else:
        with closing(streamed(wrapper.crawl(Client()))) as harvests:
            # Nothing is printed before the first page, so that a faulty config leaves no output.
            watched = notes.watch(harvests)
            first = list(islice(watched, 1))
            if first or not isinstance(notes.failure, InputError):
                emit(output(chain(first, watched), form))
    warn(config.id, notes.warnings + wrapper.warnings)
    if notes.failure:
        raise notes.failure


@dataclass
class _Notes:
    """What is to be said once the output is whole."""

    raw: bool
    warnings: list[str] = field(default_factory=list)
    failure: FrontlistError | None = None

    def watch(self, harvests: Iterable[Harvest]) -> Iterator[Harvest]:
        try:
            for harvest in harvests:
                self.warnings += _warnings(harvest, self.raw)
                yield harvest
                sys.stdout.buffer.flush()  # the next page may be seconds away
        except FrontlistError as error:
            self.failure = error


def detail_as_list(config: SiteConfig) -> SiteConfig:
    if config.detail is None:
        raise InputError("the config has no <detail>", where=config.id, remedy="Leave out --detail.")
    return replace(config, books=replace(config.books, rules=config.detail.rules))


def _as_xquery(config: SiteConfig) -> SiteConfig:
    def compiled(rules: Rules) -> Rules:
        return replace(rules, records=XQuery(compile_rules(replace(rules, filters=()))))

    detail = config.detail
    if detail and detail.rules.records:
        detail = replace(detail, rules=compiled(detail.rules))
    return replace(config, books=replace(config.books, rules=compiled(config.books.rules)), detail=detail)


def _warnings(harvest: Harvest, raw: bool) -> list[str]:
    if not harvest.entries:
        return [f"{harvest.page}: no records: {harvest.miss or 'the list is empty'}."]
    return [entry.warning for entry in harvest.entries if entry.warning] if raw else harvest.warnings


def _raw_output(harvests: Iterable[Harvest], form: str) -> Iterator[bytes]:
    records = ((harvest.page, entry.found) for harvest in harvests for entry in harvest.entries)
    return (
        write_records(records) if form == "xml" else (_line({"page": page, "fields": found}) for page, found in records)
    )


def _listing_output(harvests: Iterable[Harvest], form: str) -> Iterator[bytes]:
    listings = (listing for harvest in harvests for listing in harvest.all_listings)
    return write_books(map(listing_element, listings)) if form == "xml" else map(_line, map(listing_to_json, listings))


def _line(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False).encode(errors="replace") + b"\n"
