"""The door to the selector's lists."""

from collections.abc import Callable
from datetime import datetime

from mediator.home import Home
from mediator.search.finder import Finder
from mediator.store.database import Database


class Desk:
    def __init__(self, home: Home, db: Database, finder: Finder, clock: Callable[[], datetime]) -> None:
        self._home = home
        self._db = db
        self._finder = finder
        self._clock = clock

    def has_news_to_send(self) -> bool:
        """Cheap: a server asks every second."""
        return False

    def send_news(self) -> None:
        """Called after every crawl and import, and whenever `has_news_to_send`."""

    def announce_site(self, site_name: str, headline: str, detail: str) -> None:
        """Queues a notice for the operator's notification addresses."""
