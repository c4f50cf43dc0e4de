"""Opening a catalogue, crawling and searching."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self, cast

from frontlist.library.calls import Error, finish, log, public_errors
from frontlist.library.shapes import Book, Run
from mediator import catalogue
from mediator.export.jsonl import book_to_json
from mediator.export.sites import run_to_json
from mediator.search.index import SORTS, Search
from mediator.search.query import parse_query

Sort = Literal["relevance", "newest", "oldest", "title", "price"]


class Catalogue:
    """The catalogue in `home`, which is made if need be. A server or the command line may be using it too.

    The default is the command line's: FRONTLIST_HOME, or the user's data folder.
    """

    __module__ = "frontlist"

    def __init__(self, home: str | os.PathLike[str] | None = None) -> None:
        folder = home or os.environ.get("FRONTLIST_HOME")
        with public_errors():
            self._inside = catalogue.Catalogue(Path(folder) if folder else None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"frontlist.Catalogue({str(self._inside.home.path)!r})"

    def close(self) -> None:
        """Closes its files, as leaving a `with` block does."""
        self._inside.__exit__()

    def crawl(self, *sites: str) -> list[Run]:
        """Crawls the named sites, or all that are on. A site that fails raises nothing: its run has an `error`."""
        with public_errors():
            chosen = self._inside.sites.named(sites) if sites else self._inside.enabled_sites()
            runs = finish(self._inside.crawl(chosen))
        for site in (site for site, run in runs.items() if run is None):
            log.warning("%s: another process is crawling it now.", site)
        return [cast(Run, run_to_json(run)) for run in runs.values() if run]

    def search(self, query: str = "", *, sort: Sort = "relevance", limit: int | None = None) -> Iterator[Book]:
        """The books that match a query of the search box's language, read from the database as they are wanted."""
        if sort not in SORTS:
            raise Error(f"“{sort}” is not a valid sort. Choose from {', '.join(SORTS)}.")
        if limit is not None and limit < 0:
            raise Error(f"{limit} is not a valid limit. Give 0 or more, or None for every book.")
        with public_errors():
            found = self._inside.index.finder.stream(Search(parse_query(query), sort=sort, limit=limit, facets=False))

        def books() -> Iterator[Book]:
            with public_errors():
                yield from (cast(Book, book_to_json(book)) for book in found)

        return books()
