"""A search as it stands in the URL, and the links that change one part of it."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from urllib.parse import urlencode

from aiohttp import web

from mediator.search.index import FACETS, SORTS, Search
from mediator.search.query import Query, parse_query
from wrappers.errors import InputError

PAGE_SIZE = 20
SHELF_SORTS = {"recent": "newest", "soon": "oldest"}
_RECENT = timedelta(days=183)


def whole_number(request: web.Request, name: str, default: int, low: int, high: int) -> int:
    text = request.query.get(name, "").strip() or str(default)
    if not (text.isascii() and text.isdecimal() and len(text) < 12 and low <= int(text) <= high):
        raise InputError(f"“{text[:40]}” is not a valid {name}", remedy=f"Give a number from {low:,} to {high:,}.")
    return int(text)


def one_of(request: web.Request, name: str, allowed: tuple[str, ...]) -> str:
    text = request.query.get(name, "")
    if text and text not in allowed:
        raise InputError(f"“{text[:40]}” is not a valid {name}", remedy=f"Choose from {', '.join(allowed)}.")
    return text


@dataclass(frozen=True)
class SearchState:
    text: str = ""
    filters: tuple[tuple[str, str], ...] = ()
    shelf: str = ""
    sort: str = ""
    page: int = 1

    @classmethod
    def of(cls, request: web.Request) -> "SearchState":
        chosen = ((facet, value) for facet in FACETS for value in request.query.getall(facet, ()) if value)
        return cls(
            text=request.query.get("q", "").strip(),
            filters=tuple(dict.fromkeys(chosen)),
            shelf=one_of(request, "shelf", tuple(SHELF_SORTS)),
            sort=one_of(request, "sort", SORTS),
            page=whole_number(request, "page", 1, 1, 1_000_000),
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
            {facet: [value for name, value in self.filters if name == facet] for facet, _ in self.filters},
            self.order,
            offset=(self.page - 1) * PAGE_SIZE,
            limit=PAGE_SIZE,
            fold_works=True,
            new_between=periods.get(self.shelf),
            today=today,
        )

    @property
    def parameters(self) -> list[tuple[str, str]]:
        optional = {"shelf": self.shelf, "sort": self.sort, "page": str(self.page) if self.page > 1 else ""}
        return [("q", self.text), *self.filters, *((name, value) for name, value in optional.items() if value)]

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

    def without_shelf(self) -> "SearchState":
        return replace(self, shelf="", page=1)
