"""The operator's own lists, as pages show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiohttp import web

from mediator.book import Book
from mediator.selection.holdings import Ownership
from mediator.selection.marks import STATES
from mediator.store.marks import Mark
from web.context import CATALOGUE
from web.trust import is_operator


@dataclass(frozen=True, slots=True)
class Lists:
    """For the navigation, which offers only those in use."""

    searches: int
    unread: int
    shortlisted: int
    has_marks: bool
    has_holdings: bool


@dataclass(frozen=True, slots=True)
class Sifting:
    """What the lists say of the books on one page."""

    back: str  # where a form returns to
    marks: dict[int, Mark]
    ownership: dict[int, Ownership]
    unread: frozenset[int]

    def marked(self, shown: Book, work: Sequence[Book]) -> tuple[int, str]:
        """The book that a work's buttons act on, and its mark: the format with the strongest, or else the one shown."""
        marked = [(book.id, self.marks[book.id].state) for book in work if book.id in self.marks]
        return min(marked, key=lambda found: STATES.index(found[1]), default=(shown.id, ""))


def sifting(
    request: web.Request, works: Sequence[Sequence[Book]], back: str, unread: Sequence[int] = ()
) -> Sifting | None:
    if not is_operator(request):
        return None
    desk = request.app[CATALOGUE].desk
    marks = desk.marks.of([book.id for work in works for book in work])
    return Sifting(back, marks, desk.holdings.ownership(works), frozenset(unread))


def lists_in_use(request: web.Request) -> Lists | None:
    if not is_operator(request):
        return None
    desk = request.app[CATALOGUE].desk
    return Lists(
        searches=len(desk.following.searches()),
        unread=sum(desk.following.unread_counts().values()),
        shortlisted=len(desk.marks.books("shortlisted")),
        has_marks=any(map(desk.marks.uses, STATES)),
        has_holdings=bool(desk.holdings.lists()),
    )
