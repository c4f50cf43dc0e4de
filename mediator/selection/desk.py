"""The door to the selector's lists."""

from collections.abc import Callable
from datetime import UTC, datetime

from mediator.home import Home
from mediator.search.finder import Finder
from mediator.selection.following import Following
from mediator.selection.holdings import Holdings
from mediator.selection.marks import Marks
from mediator.selection.notices import Notices
from mediator.store.database import Database

OWNED = ("owned", "possibly")
HIDEABLE = (*OWNED, "dismissed", "ordered")


class Desk:
    def __init__(self, home: Home, db: Database, finder: Finder, clock: Callable[[], datetime]) -> None:
        def now() -> datetime:
            return clock().astimezone(UTC)  # stored times are compared as text

        self.notices = Notices(home, db, now)
        self.following = Following(db, finder, self.notices, now)
        self.marks = Marks(db, now)
        self.holdings = Holdings(home, db, now)

    def has_news_to_send(self) -> bool:
        """Cheap: a server asks every second."""
        return self.notices.is_due() or self.following.has_digest_due()

    def send_news(self) -> None:
        """Called after every crawl and import, and whenever `has_news_to_send`. Two processes may do so at once."""
        try:
            self.following.gather()
        finally:  # what is already known goes out even if the index is broken
            self.following.queue_digests()
            self.notices.deliver()
        self.holdings.catch_up()

    def announce_site(self, site_name: str, headline: str, detail: str) -> None:
        """Queues a notice for the operator's notification addresses."""
        self.notices.queue(f"{site_name}: {headline}", detail or headline)

    def hideable(self) -> list[str]:
        """Those of HIDEABLE that the operator has any use for."""
        return [kind for kind in HIDEABLE if (self.holdings.can_tell(kind) if kind in OWNED else self.marks.uses(kind))]

    def hidden_books(self, kinds: tuple[str, ...]) -> frozenset[int]:
        """Whole works, or another format would take a hidden book's place."""
        return frozenset[int]().union(
            *(
                self.holdings.books_of_works(kind) if kind in OWNED else self.marks.books_of_works(kind)
                for kind in kinds
            )
        )
