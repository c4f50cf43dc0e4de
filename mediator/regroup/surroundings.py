"""Finding every listing whose book or work may depend on some others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from mediator.merge.evidence import Likeness
from mediator.merge.grouping import Grouping, group, is_link
from mediator.merge.rulings import Rulings
from mediator.merge.units import Member, Unit, family_of, is_isbn, likeness, units_of
from mediator.store import blocks, bonds, listings
from mediator.store.database import Database
from mediator.store.listings import StoredListing
from wrappers.schema.types import Listing


class Surroundings:
    """Follows links outwards until none leads further. What lies beyond cannot change the grouping, so grouping
    this much gives what grouping the whole catalogue would.
    """

    def __init__(self, db: Database) -> None:
        self.stored: dict[int, StoredListing] = {}
        self._db = db
        self._units: dict[int, list[Unit]] = {}
        self._rulings = {"book": Rulings(), "work": Rulings()}
        self._links: dict[tuple[Unit, Unit], Likeness] = {}
        self._explored: set[int] = set()
        self._looked_up: set[int] = set()
        self._blocks: dict[int, list[int]] = {}
        self._visitors: defaultdict[int, list[Member]] = defaultdict(list)
        self._visiting: defaultdict[int, list[int]] = defaultdict(list)
        self._visitor_rows = count(-1, -1)
        self._neighbours: defaultdict[int, set[int]] = defaultdict(set)

    def admit(self, visitors: Iterable[Listing]) -> set[int]:
        """Lets listings take part without being stored. Their rows count down from -1.

        Returns the families to be grouped anew: theirs, and any that these were linked to before.
        """
        members = [Member(row, listing) for listing, row in zip(visitors, self._visitor_rows, strict=False)]
        families = {family_of(member.row, member.listing.isbn) for member in members}
        for family, keys in self.keys(families & self._visitors.keys()).items():
            for key in keys:
                self._visiting[key].remove(family)
        for member in members:
            self._visitors[family := family_of(member.row, member.listing.isbn)].append(member)
            self._units.pop(family, None)
        for family, keys in self.keys(families).items():
            for key in keys:
                self._visiting[key].append(family)
        return families.union(*(self._neighbours.pop(family, ()) for family in families))

    def keys(self, families: Collection[int]) -> dict[int, set[int]]:
        self._load(families)
        return {family: {key for unit in self._units[family] for key in unit.keys} for family in families}

    def blocks(self, keys: set[int]) -> Mapping[int, list[int]]:
        """The stored families under these keys and those asked for before. Each key is looked up once."""
        self._blocks |= blocks.members(self._db, keys - self._looked_up)
        self._looked_up |= keys
        return self._blocks

    def grouped(self, families: Iterable[int]) -> Grouping:
        """The books and works of these families, and of all that is tied to them."""
        frontier, self._explored, self._links = set(families), set(), {}
        while frontier:
            frontier = (self._linked(frontier) | self._tied(frontier)) - self._explored
        units = [unit for family in self._explored for unit in self._units[family]]
        rows = {member.row for unit in units for member in unit.members}
        on_books, on_works = (self._rulings[scope].within(rows) for scope in ("book", "work"))
        return group(units, self._links, on_books, on_works)

    def _load(self, families: Collection[int]) -> None:
        members = {family: list(self._visitors.get(family, ())) for family in families if family not in self._units}
        found = listings.by_families(self._db, members)
        for stored in found:
            self.stored[stored.row] = stored
            members[family_of(stored.row, stored.listing.isbn)].append(Member(stored.row, stored.listing))
        for row, other, scope, same in bonds.rulings_on(self._db, [stored.row for stored in found]):
            self._rulings[scope].add(row, other, same)
        self._units |= {family: units_of(its, self._rulings["book"]) for family, its in members.items()}

    def _linked(self, frontier: set[int]) -> set[int]:
        """Compares the frontier with all that shares a key with it."""
        keys = self.keys(frontier)
        self.blocks(set().union(*keys.values()))
        mates = {family: self._mates(family, its_keys) for family, its_keys in keys.items()}
        self._load(set().union(*mates.values()))
        linked = set()
        for family in frontier:
            self._explored.add(family)
            linked |= {mate for mate in mates[family] - self._explored if self._link(family, mate)}
        return linked

    def _mates(self, family: int, keys: set[int]) -> set[int]:
        close = set().union(*(unit.work_keys for unit in self._units[family])) if is_isbn(family) else keys
        return {
            mate
            for key in keys
            for mate in (*self._blocks.get(key, ()), *self._visiting.get(key, ()))
            if key in close or not is_isbn(mate)
        }

    def _link(self, family: int, mate: int) -> bool:
        links = {
            (one, other): found
            for one in self._units[family]
            for other in self._units[mate]
            if (found := likeness(one, other)) and is_link(found)
        }
        if links:
            self._links |= links
            self._neighbours[family].add(mate)
            self._neighbours[mate].add(family)
        return bool(links)

    def _tied(self, frontier: set[int]) -> set[int]:
        """The families that share a stored work with the frontier, or that the operator has joined to it."""
        rows = [member.row for family in frontier for unit in self._units[family] for member in unit.members]
        joined = {
            other for rulings in self._rulings.values() for row in rows for other in rulings.together.get(row, ())
        }
        works = {self.stored[row].work for row in rows if row in self.stored}
        return listings.families(self._db, joined, {work for work in works if work})
