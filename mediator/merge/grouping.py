"""Which listings are one book, and which books one work. The answer depends only on what the listings say."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from mediator.merge.clustering import Clusters
from mediator.merge.evidence import DOUBTFUL, ENOUGH, Clue, Likeness
from mediator.merge.rulings import Rulings
from mediator.merge.units import Member, Unit, likeness

Links: TypeAlias = Mapping[tuple[Unit, Unit], Likeness]
_Book: TypeAlias = tuple[Unit, ...]

_RULED = Clue("joined by the operator", 0)


class Bond(NamedTuple):
    """Why a listing is, or may be, with another."""

    row: int
    other: int
    points: int
    clues: tuple[tuple[str, int], ...]


@dataclass(slots=True)
class Grouping:
    works: list[list[list[Member]]] = field(default_factory=list)  # each a list of books
    bonds: list[Bond] = field(default_factory=list)  # besides those of a shared ISBN
    doubts: list[Bond] = field(default_factory=list)


def is_link(found: Likeness) -> bool:
    return found.same_work or found.points >= DOUBTFUL


def group(units: Sequence[Unit], links: Links, on_books: Rulings, on_works: Rulings) -> Grouping:
    return _Grouper(units, links, on_books, on_works).run()


class _Grouper:
    def __init__(self, units: Sequence[Unit], links: Links, on_books: Rulings, on_works: Rulings) -> None:
        self._units = units
        self._unit_of = {member.row: unit for unit in units for member in unit.members}
        self._links = dict(sorted(links.items(), key=lambda link: (-link[1].points, sorted(map(_order, link[0])))))
        self._on_books = on_books
        self._on_works = on_works
        self._likeness = cache(likeness)

    def run(self) -> Grouping:
        books = Clusters(self._units, self._books_clash)
        bonds = []
        for one, other in self._ruled_together(self._on_books):
            if books.of(one) is not books.of(other) and not self._kept_apart(books.of(one), books.of(other)):
                books.join(one, other)
                bonds.append(Bond(_row(one), _row(other), 0, ((_RULED.text, _RULED.points),)))
        strong = [(found.points, *pair) for pair, found in self._links.items() if found.points >= ENOUGH]
        bonds += [self._bond(*pair) for pair in books.join_along(strong)]
        works = [[_members(book) for book in work] for work in self._works([tuple(book) for book in books.all()])]
        return Grouping(works, bonds, list(self._doubts(books)))

    def _works(self, books: list[_Book]) -> list[list[_Book]]:
        book_of = {unit: book for book in books for unit in book}
        works = Clusters(books, self._works_clash)
        for one, other in self._ruled_together(self._on_works):
            works.join(book_of[one], book_of[other])
        # The facts of a printing say little about its text, so an exact title alone ranks a link.
        links = [
            (2 * found.clues[0].points, book_of[one], book_of[other])
            for (one, other), found in self._links.items()
            if found.same_work
        ]
        works.join_along(sorted(links, key=lambda link: -link[0]))
        return works.all()

    def _doubts(self, books: Clusters[Unit]) -> Iterator[Bond]:
        seen = set()
        for (one, other), found in self._links.items():
            first, second = books.of(one), books.of(other)
            pair = frozenset((first[0], second[0]))
            if found.points >= DOUBTFUL and first is not second and pair not in seen:
                seen.add(pair)
                if not self._known_apart(first, second):
                    yield self._bond(one, other)

    def _known_apart(self, one: Sequence[Unit], other: Sequence[Unit]) -> bool:
        side_by_side = any(not a.sources.isdisjoint(b.sources) for a, b in product(one, other))
        return side_by_side or self._kept_apart(one, other)

    def _kept_apart(self, one: Sequence[Unit], other: Sequence[Unit]) -> bool:
        return _isbns_differ(one, other) or self._on_books.part(_rows(one), _rows(other))

    def _books_clash(self, one: Sequence[Unit], other: Sequence[Unit]) -> bool:
        if self._known_apart(one, other):
            return True
        found = (self._likeness(*pair) for pair in product(one, other))
        return any(pair is None or pair.siblings or (pair.points < DOUBTFUL and pair.has_objection) for pair in found)

    def _works_clash(self, one: Sequence[_Book], other: Sequence[_Book]) -> bool:
        first, second = ([unit for book in work for unit in book] for work in (one, other))
        if self._on_works.apart and self._on_works.part(_rows(first), _rows(second)):
            return True
        return any(self._texts_differ(*books) for books in product(one, other))

    def _texts_differ(self, one: _Book, other: _Book) -> bool:
        found = [pair for units in product(one, other) if (pair := self._likeness(*units))]
        return bool(found) and all(pair.other_work for pair in found)

    def _ruled_together(self, rulings: Rulings) -> list[tuple[Unit, Unit]]:
        pairs = {(self._unit_of[row], self._unit_of[other]) for row, rows in rulings.together.items() for other in rows}
        return sorted(pairs, key=lambda pair: tuple(map(_order, pair)))

    def _bond(self, one: Unit, other: Unit) -> Bond:
        found = self._links[one, other]
        return Bond(_row(one), _row(other), found.points, tuple((clue.text, clue.points) for clue in found.clues))


def _order(unit: Unit) -> tuple[str, ...]:
    return unit.members[0].order


def _row(unit: Unit) -> int:
    return unit.spokesmen[0].row


def _members(units: Iterable[Unit]) -> list[Member]:
    return sorted((member for unit in units for member in unit.members), key=lambda member: member.row)


def _rows(units: Iterable[Unit]) -> set[int]:
    return {member.row for unit in units for member in unit.members}


def _isbns_differ(one: Iterable[Unit], other: Iterable[Unit]) -> bool:
    return len({unit.isbn for unit in (*one, *other) if unit.isbn}) > 1
