"""The home's index, with what fills it and what asks it."""

from mediator.home import Home
from mediator.search.embedded.whoosh_index import WhooshIndex
from mediator.search.finder import Finder
from mediator.search.indexer import Indexer
from mediator.store.database import Database
from wrappers.errors import FrontlistError


class SearchService:
    def __init__(self, home: Home, db: Database, has_worker: bool) -> None:
        self._index = WhooshIndex(home.index)
        self.indexer = Indexer(home, db, self._index)
        self.finder = Finder(db, self._index, self.indexer, has_worker)

    def suggest(self, text: str) -> str | None:
        return self._index.suggest(text)

    def complete(self, prefix: str, limit: int) -> list[tuple[str, str]]:
        """Kinds (title, author, series, subject or publisher) and texts to offer while `prefix` is typed."""
        try:
            return self._index.complete(prefix, limit)
        except FrontlistError:  # the search that follows says what is wrong
            return []

    def close(self) -> None:
        self._index.close()
