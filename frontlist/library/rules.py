"""Running a wrapper, and learning one."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal, TypeAlias, cast, overload

from frontlist.library.calls import finish, log, public_errors
from frontlist.library.shapes import Listing, Record
from wrappers.config.reader import read_config
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.fetch.client import Client
from wrappers.files import read_file
from wrappers.learn import learner
from wrappers.learn.config_file import write_config
from wrappers.learn.examples_file import examples_from, read_examples
from wrappers.schema.json_form import listing_to_json
from wrappers.wrapper import Harvest, Wrapper

File: TypeAlias = str | os.PathLike[str]


@overload
def extract(config: File, *pages: File, url: str | None = None, raw: Literal[False] = False) -> list[Listing]: ...
@overload
def extract(config: File, *pages: File, url: str | None = None, raw: Literal[True]) -> list[Record]: ...
def extract(config: File, *pages: File, url: str | None = None, raw: bool = False) -> list[Listing] | list[Record]:
    """Runs one config on saved pages or, without any, on its site. Nothing is stored.

    `url` says where the saved pages came from, to resolve links. `raw` gives values as they stand on the page.
    """
    with public_errors():
        wrapper = Wrapper(rules := read_config(Path(config)))
        address = url or next(iter(rules.books.request.urls), "")
        saved = [Page.decode(address, read_file(Path(page)), "", rules.encoding, os.fspath(page)) for page in pages]
        harvests = wrapper.read(saved) if saved else finish(_walk(wrapper))
    for warning in (*_warnings(harvests, raw), *wrapper.warnings):
        log.warning("%s: %s", rules.id, warning)
    if raw:
        return [Record(page=harvest.page, fields=entry.found) for harvest in harvests for entry in harvest.entries]
    return [cast(Listing, listing_to_json(listing)) for harvest in harvests for listing in harvest.all_listings]


async def _walk(wrapper: Wrapper) -> list[Harvest]:
    return [harvest async for harvest in wrapper.crawl(Client())]


def _warnings(harvests: list[Harvest], raw: bool) -> Iterator[str]:
    for harvest in harvests:
        if not harvest.entries:
            yield f"{harvest.page}: no records: {harvest.miss or 'the list is empty'}."
        yield from filter(None, (entry.warning for entry in harvest.entries)) if raw else harvest.warnings


def learn(examples: File | Iterable[Record], config: File, *, single: bool = False) -> None:
    """Learns rules from records marked on saved pages, and writes them to the file `config`.

    `examples` are such records, or a file with one on each line. With `single`, each page is one record.
    """
    target = Path(config)
    with public_errors():
        files = [Path(examples)] if isinstance(examples, str | os.PathLike) else []
        marked = read_examples(files[0]) if files else examples_from(_rows(cast(Iterable[Record], examples)), Path())
        learned = learner.learn(marked, single=single)
        write_config(target, learned.rules, [example.page for example in marked], files)
    for warning in learned.warnings:
        log.warning("%s: %s", target.stem, warning)


def _rows(records: Iterable[Record]) -> Iterator[tuple[str, dict[str, object]]]:
    for number, record in enumerate(records, 1):
        where = f"example {number}"
        if not (isinstance(record, Mapping) and record.get("page")):
            remedy = 'Give a list of such as {"page": "new.html", "fields": {"title": ["…"]}}.'
            raise InputError("it lacks a page or its fields", where=where, remedy=remedy)
        yield where, {**record, "page": str(record["page"])}
