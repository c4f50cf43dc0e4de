"""Verification: what rules read, held against the known books, value by value."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from wrappers.config.types import Rules
from wrappers.errors import ExtractError
from wrappers.extract.records import extract, wanted
from wrappers.learn.kinds import kind_of, letters, link_shape
from wrappers.learn.repair.known import Known, Row
from wrappers.learn.repair.values import OF_ANY_LINK, PRICES, VOLATILE, leaf, looks_right

LEAST_PRECISION = 0.95
_ENOUGH_LINKS = 3  # to know what the address of a book looks like
_SAID_ONCE = frozenset({"title", "price", "published"})
_USUAL = 0.9  # the share of books that have a field, for a record without it to be odd


@dataclass
class Tally:
    """The values of one field."""

    right: int = 0
    exact: int = 0  # of the right ones, those that are spelled as before
    wrong: int = 0
    stale: int = 0  # it differs, but the known value has left the page
    missed: int = 0  # a known value that is on the page, and was not read
    new: int = 0  # of unknown books, and of the right kind
    lasting: bool = True

    @property
    def is_safe(self) -> bool:
        return self.wrong <= 0.1 * (self.right + self.stale + self.new) or (self.wrong == 1 and self.right >= 5)

    @property
    def is_proven(self) -> bool:
        return self.is_safe and self.right > 0 and self.right >= self.stale * (2 if self.lasting else 0.3)

    @property
    def is_flawless(self) -> bool:
        is_trusted = self.is_proven or not (self.lasting and self.stale)
        return is_trusted and self.wrong + self.missed <= (1 - LEAST_PRECISION) * (self.right + self.new)

    @property
    def worth(self) -> float:
        return self.right + 0.2 * self.exact - 2 * self.wrong


@dataclass(frozen=True)
class Check:
    rules: Rules
    rows: list[Row]
    partners: Mapping[Row, Row]
    tallies: dict[str, Tally]
    odd: list[Row]  # records that are unlike the books

    @property
    def lost(self) -> list[str]:
        """The fields that the known books had, and that no record has now."""
        had = {name for book in self.partners.values() for name in book.record}
        return [name for name in self.tallies if name in had and all(name not in row.record for row in self.rows)]

    @property
    def precision(self) -> float:
        tallies = self.tallies.values()
        wrong = sum(tally.wrong for tally in tallies)
        given = wrong + sum(tally.right + tally.stale + tally.new for tally in tallies)
        return min(1 - wrong / given, 1 - len(self.odd) / len(self.rows)) if given else 0

    @property
    def is_safe(self) -> bool:
        return self.precision >= LEAST_PRECISION and all(tally.is_safe for tally in self.tallies.values())

    @property
    def is_flawless(self) -> bool:
        return self.is_safe and all(tally.is_flawless for tally in self.tallies.values())

    @property
    def worth(self) -> float:
        """Of rules that know the same books, those are better that also read the new ones."""
        return sum(tally.worth + 0.1 * (tally.new + tally.stale) for tally in self.tallies.values()) - len(self.odd)


def check(rules: Rules, names: Sequence[str], known: Known, *, is_new: bool = False) -> Check:
    """New rules are also suspected of taking menus' entries for records."""
    rows = []
    for sight in known.sights:
        with suppress(ExtractError):
            records = wanted(extract(rules, sight.page).records, rules.filters)
            rows += [Row(record, sight) for record in records[: 1 if known.single else None]]
    partners = known.partners(rows)
    models = [row.record for row in partners] or [book.record for book in known.books]
    usual = [name for name in names if sum(name in record for record in models) >= _USUAL * len(models)]
    shapes = set(map(_link_shape, partners)) if is_new and len(partners) >= _ENOUGH_LINKS else set()

    def is_odd(row: Row) -> bool:
        is_entry = len(shapes) == 1 and _link_shape(row) not in shapes and row.record.keys() <= OF_ANY_LINK
        held = sum(name in row.record for name in usual)
        return is_entry or 2 * held < len(usual) or (is_new and held == 1 < len(usual) and "link" not in usual)

    odd = [row for row in rows if row not in partners and is_odd(row)]
    return Check(rules, rows, partners, {name: tally(name, rows, partners, known) for name in names}, odd)


def _link_shape(row: Row) -> tuple[int, ...]:
    return link_shape(next(iter(row.facts.get("link", ())), ""))


def tally(field: str, rows: Sequence[Row], partners: Mapping[Row, Row], known: Known) -> Tally:
    counted = Tally(lasting=field not in VOLATILE)
    kinds: dict[str, set[str]] = defaultdict(set)
    most: dict[str, int] = defaultdict(lambda: 1)  # values in one book
    for book in known.books:
        for name in _names(field, book):
            most[name] = max(most[name], len(book.facts[name]))
            kinds[name].update(map(kind_of, book.facts[name].values()))
    for row, book in partners.items():
        for name in _names(field, row):
            kinds[name].update(
                kind_of(text) for key, text in row.facts[name].items() if key in book.facts.get(name, ())
            )
    for row in rows:
        partner = partners.get(row)
        for name in dict.fromkeys([*_names(field, row), *(_names(field, partner) if partner else ())]):
            if partner:
                _compare(name, row, partner, kinds[name], counted)
            else:
                fitting = [looks_right(name, text, kinds[name]) for text in row.facts[name].values()]
                if name in _SAID_ONCE:
                    fitting[most[name] :] = [False] * len(fitting[most[name] :])
                counted.new += sum(fitting)
                counted.wrong += fitting.count(False)
    return counted


def _names(field: str, row: Row) -> list[str]:
    return [name for name in row.facts if name == field or name.startswith(f"{field}.")]


def _compare(name: str, row: Row, book: Row, kinds: set[str], counted: Tally) -> None:
    got, before = row.facts.get(name, {}), book.facts.get(name, {})
    unread = [text for key, text in before.items() if key not in got]
    still_shown = sum(row.sight.shows(name, text) for text in unread)
    # An old price is likely to be some other book's now.
    is_repriced = leaf(name) in PRICES and bool(got)
    counted.missed += 0 if is_repriced else still_shown
    for key, text in got.items():
        if key in before:
            counted.right += 1
            counted.exact += letters(text) == letters(before[key])
            continue
        is_change = (is_repriced or not still_shown) and (bool(unread) or leaf(name) in VOLATILE)
        if is_change and looks_right(name, text, kinds) and not _is_anothers(name, text, row, book):
            counted.stale += 1
        else:
            counted.wrong += 1


def _is_anothers(name: str, text: str, row: Row, book: Row) -> bool:
    """Whether the value is known under another field. A price may rise to the list price, but the two never swap."""
    for other, facts in book.facts.items():
        if other != name and letters(text) in map(letters, facts.values()):
            is_swap = not row.facts.get(other, {}).keys().isdisjoint(book.facts.get(name, {}))
            if is_swap or not {leaf(name), leaf(other)} <= PRICES:
                return True
    return False
