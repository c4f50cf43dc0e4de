"""The home's index, with what fills it and what asks it."""

import logging
from contextlib import closing, suppress

from mediator.home import Home
from mediator.search.cluster.address import Address, parse_address
from mediator.search.engines import Engines, take_url_from_environment
from mediator.search.finder import Finder
from mediator.search.index import IndexUnavailableError
from mediator.search.indexer import Indexer, Progress
from mediator.store.database import Database
from wrappers.errors import FrontlistError

log = logging.getLogger(__name__)


class SearchService:
    def __init__(self, home: Home, db: Database, has_worker: bool) -> None:
        self._engines = Engines(home, db)
        if url := take_url_from_environment():
            self._engines.choose(parse_address(url))
        self.indexer = Indexer(home, db, self._engines)
        self.finder = Finder(db, self._engines, self.indexer, has_worker)

    def address(self) -> Address | None:
        """None for the embedded index."""
        return self._engines.address()

    def suggest(self, text: str) -> str | None:
        with suppress(FrontlistError):  # a search says what is wrong
            return self._engines.current().suggest(text)
        return None

    def complete(self, prefix: str, limit: int) -> list[tuple[str, str]]:
        """Kinds (title, author, series, subject or publisher) and texts to offer while `prefix` is typed."""
        with suppress(FrontlistError):
            return self._engines.current().complete(prefix, limit)
        return []

    def trouble(self) -> FrontlistError | None:
        """Why searches fail or lag behind the catalogue, if the cluster is to blame."""
        try:
            return self.indexer.last_failure() if self.indexer.is_behind() else None
        except IndexUnavailableError as error:
            return error

    def reindex(self, address: Address | None, progress: Progress = iter) -> None:
        """Searches go on in the old index until the new one is whole."""
        before = address
        with suppress(IndexUnavailableError):
            before = self.address()
        self.indexer.rebuild(address, progress)
        if (before is None) != (address is None):  # two addresses may lead to one cluster, so it is left alone
            try:
                with closing(self._engines.open(before)) as old:
                    old.discard()
            except FrontlistError as error:
                log.warning("Warning: the old index was not deleted. %s.", error.cause)

    def close(self) -> None:
        self._engines.close()
