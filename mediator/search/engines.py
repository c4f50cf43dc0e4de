"""Which index a home uses. It is kept in a file, so that every command, server and worker follows a change."""

import json
import os
import tempfile
import threading
from dataclasses import asdict
from pathlib import Path

from mediator.home import Home
from mediator.search.cluster.address import Address
from mediator.search.index import Index, IndexUnavailableError
from mediator.store import index_queue
from mediator.store.database import Database
from wrappers.errors import FrontlistError

_URL_VARIABLE = "FRONTLIST_INDEX_URL"


def offer_url(url: str) -> None:
    """The next catalogue to be opened switches to it, and its workers follow the home's file."""
    os.environ[_URL_VARIABLE] = url


def take_url_from_environment() -> str | None:
    """It is taken out, or a worker that inherited it would undo a later `reindex`."""
    return os.environ.pop(_URL_VARIABLE, "").strip() or None


class Engines:
    """An address of None stands for the embedded index."""

    def __init__(self, home: Home, db: Database) -> None:
        self._home = home
        self._db = db
        self._file = home.path / "index.json"
        self._lock = threading.Lock()
        self._open: tuple[Address | None, Index] | None = None

    def address(self) -> Address | None:
        try:
            return Address(**json.loads(self._file.read_bytes()))
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError) as error:
            raise IndexUnavailableError(
                "The file that says where the search index is cannot be read",
                where=str(self._file),
                remedy="Run Frontlist as the user who owns it, or choose again with `frontlist reindex --index-url`.",
            ) from error

    def choose(self, address: Address | None) -> None:
        try:
            if address is None:
                self._file.unlink(missing_ok=True)
                return
            # A temporary file is for its owner alone to read, as one with a password must be.
            with tempfile.NamedTemporaryFile("w", dir=self._home.path, prefix="index-", delete=False) as draft:
                json.dump(asdict(address), draft)
            Path(draft.name).replace(self._file)
        except OSError as error:
            remedy = "Check that the folder can be written to and that its disk has room."
            raise FrontlistError(
                f"cannot be written ({error.strerror})", where=str(self._file), remedy=remedy
            ) from error

    def current(self) -> Index:
        with self._lock:
            address = self.address()
            if self._open is None or self._open[0] != address:
                self._open = address, self.open(address)  # the old one is not closed, as searches may be under way
            return self._open[1]

    def open(self, address: Address | None) -> Index:
        """Each engine is slow to import, and many commands need neither."""
        if address is None:
            from mediator.search.embedded.whoosh_index import WhooshIndex

            return WhooshIndex(self._home.index)
        try:
            from mediator.search.cluster.opensearch_index import OpenSearchIndex
        except ModuleNotFoundError as error:
            remedy = "Install it with: pip install '.[opensearch]'"
            raise IndexUnavailableError("The OpenSearch client is not installed", remedy=remedy) from error
        return OpenSearchIndex(address, index_queue.state(self._db).catalogue)

    def close(self) -> None:
        with self._lock:
            if self._open:
                self._open[1].close()
            self._open = None
