"""A search as it stands in the URL, and the links that change one part of it."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from urllib.parse import urlencode

from aiohttp import web

from mediator.search.index import FACETS, SORTS, Search
from mediator.search.query import Query, parse_query
from mediator.selection.desk import HIDEABLE, Desk
from mediator.selection.following import by_facet
from mediator.selection.marks import STATES
from web.context import CATALOGUE
from web.language import gettext as _
from web.trust import is_operator, require_operator
from wrappers.errors import InputError

PAGE_SIZE = 20
SHELF_SORTS = {"recent": "newest", "soon": "oldest"}
_RECENT = timedelta(days=183)
_HIGHEST_ID = 10**11 - 1


def whole_number(request: web.Request, name: str, default: int, low: int, high: int) -> int:
    return number_in(request.query.get(name, "").strip() or default, name, low, high)


def number_in(given: object, name: str, low: int = 1, high: int = _HIGHEST_ID) -> int:
    text = str(given).strip()
    if not (text.isascii() and text.isdecimal() and len(text) < 12 and low <= int(text) <= high):
        remedy = _("Give a number from %(low)s to %(high)s.") % {"low": f"{low:,}", "high": f"{high:,}"}
        raise _invalid(text, name, remedy)
    return int(text)


def one_of(request: web.Request, name: str, allowed: tuple[str, ...]) -> str:
    return _choice(request.query.get(name, ""), name, allowed)


def _choice(text: str, name: str, allowed: tuple[str, ...]) -> str:
    if text and text not in allowed:
        raise _invalid(text, name, _("Choose from %(choices)s.") % {"choices": ", ".join(allowed)})
    return text


def _invalid(text: str, name: str, remedy: str) -> InputError:
    return InputError(_("“%(text)s” is not a valid %(name)s") % {"text": text[:40], "name": name}, remedy=remedy)


@dataclass(frozen=True)
class SearchState:
    text: str = ""
    filters: tuple[tuple[str, str], ...] = ()
    shelf: str = ""
    sort: str = ""
    page: int = 1
    # The rest is the operator's alone.
    hide: tuple[str, ...] = ()
    mark: str = ""  # only the books with this mark
    unread: int = 0  # only what is new in this saved search
    desk: Desk | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(cls, request: web.Request) -> "SearchState":
        chosen = ((facet, value) for facet in FACETS for value in request.query.getall(facet, ()) if value)
        hide = {_choice(kind, "hide", HIDEABLE) for kind in request.query.getall("hide", ())}
        mark, unread = one_of(request, "mark", STATES), whole_number(request, "unread", 0, 0, _HIGHEST_ID)
        if mark or unread:
            require_operator(request)
        return cls(
            text=request.query.get("q", "").strip(),
            filters=tuple(dict.fromkeys(chosen)),
            shelf=one_of(request, "shelf", tuple(SHELF_SORTS)),
            sort=one_of(request, "sort", SORTS),
            page=whole_number(request, "page", 1, 1, 1_000_000),
            hide=tuple(kind for kind in HIDEABLE if kind in hide and is_operator(request)),
            mark=mark,
            unread=unread,
            desk=request.app[CATALOGUE].desk,
        )

    @cached_property
    def query(self) -> Query:
        return parse_query(self.text)

    @property
    def order(self) -> str:
        return self.sort or ("relevance" if self.text else SHELF_SORTS.get(self.shelf, "newest"))

    def search(self, today: date) -> Search:
        """One page of works."""
        periods = {
            "recent": ((today - _RECENT).isoformat(), today.isoformat()),
            "soon": ((today + timedelta(days=1)).isoformat(), None),
        }
        return Search(
            self.query,
            by_facet(self.filters),
            self.order,
            offset=(self.page - 1) * PAGE_SIZE,
            limit=PAGE_SIZE,
            fold_works=True,
            new_between=periods.get(self.shelf),
            today=today,
            exclude=self.desk.hidden_books(self.hide) if self.desk else frozenset(),
            only=self._only(self.desk) if self.desk else None,
        )

    def _only(self, desk: Desk) -> frozenset[int] | None:
        lists = [frozenset(desk.marks.books(self.mark))] if self.mark else []
        lists += [frozenset(desk.following.unread_ids(self.unread))] if self.unread else []
        return frozenset.intersection(*lists) if lists else None

    @property
    def is_narrowed(self) -> bool:
        return bool(self.filters or self.shelf or self.hide or self.mark or self.unread)

    @property
    def followed(self) -> str:
        """The query string of what a feed or a saved search keeps."""
        return urlencode([("q", self.text), *self.filters])

    @property
    def parameters(self) -> list[tuple[str, str]]:
        optional = [
            *(("hide", kind) for kind in self.hide),
            *{"shelf": self.shelf, "mark": self.mark, "unread": self.unread, "sort": self.sort}.items(),
            ("page", self.page if self.page > 1 else 0),
        ]
        return [("q", self.text), *self.filters, *((name, str(value)) for name, value in optional if value)]

    @property
    def url(self) -> str:
        return f"/?{urlencode(self.parameters)}"

    def toggled(self, facet: str, value: str) -> "SearchState":
        others = tuple(chosen for chosen in self.filters if chosen != (facet, value))
        return replace(self, filters=others if others != self.filters else (*others, (facet, value)), page=1)

    def sorted_by(self, sort: str) -> "SearchState":
        return replace(self, sort=sort, page=1)

    def at_page(self, page: int) -> "SearchState":
        return replace(self, page=page)

    def hiding(self, kind: str) -> "SearchState":
        """Or no longer hiding, if it was."""
        return replace(self, hide=tuple(each for each in HIDEABLE if (each in self.hide) != (each == kind)), page=1)

    def without_shelf(self) -> "SearchState":
        return replace(self, shelf="", page=1)

    def without_mark(self) -> "SearchState":
        return replace(self, mark="", page=1)

    def without_unread(self) -> "SearchState":
        return replace(self, unread=0, page=1)
