"""The fields of each item in a list. One item's clue proves little, so the items vote."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from wrappers.learn.discovery import shapes
from wrappers.learn.discovery.markup.clues import LIKELY, NAMED, PEOPLE, SHAPED, Clue, clues
from wrappers.learn.discovery.markup.items import Item, Slot
from wrappers.learn.discovery.markup.titles import Title, find_covers, find_links, find_titles, is_person_page
from wrappers.learn.examples import Spot
from wrappers.learn.kinds import link_shape
from wrappers.learn.scopes import text_of
from wrappers.schema.types import RawRecord

# Those that are surest go first, and what they take is denied to the rest.
_FIELDS = (
    *("isbn", "price", "list_price", "published", "pages", "format", "translator", "illustrator", "editor"),
    *("publisher", "author", "series", "subject", "language", "subtitle", "description"),
)
_ENOUGH = 0.55  # a column's mean weight: most of its items if only looks speak for it, or a few with a label


@dataclass
class Guess:
    marks: dict[Item, dict[str, list[Spot]]] = field(default_factory=dict)
    layouts: dict[Item, list[Slot]] = field(default_factory=lambda: defaultdict(list))  # where its values stand
    by_looks: list[str] = field(default_factory=list)  # the fields that nothing but their looks speaks for
    title_weight: float = 0
    left_out: list[Item] = field(default_factory=list)

    @property
    def uniformity(self) -> float:
        """The share of the items whose titles stand in the usual place."""
        places = Counter(self.layouts[item][-1][:-2] for item in self.marks)
        return max(places.values(), default=0) / max(len(self.marks), 1)

    def record(self, item: Item) -> RawRecord:
        return {name: [text_of(name, spot) for spot in spots] for name, spots in self.marks[item].items()}

    @property
    def records(self) -> list[RawRecord]:
        return list(map(self.record, self.marks))


def guess_fields(items: Sequence[Item]) -> Guess:
    """Items without a title are left out."""
    titles = find_titles(items)
    guess = Guess({item: {"title": [title.spot]} for item, title in titles.items()})
    guess.title_weight = sum(title.weight for title in titles.values()) / max(len(titles), 1)
    for name, column in (("link", find_links(titles)), ("cover", find_covers(titles))):
        for item, spot in column.items():
            guess.marks[item][name] = [spot]
    left = {
        item: [clue for clue in clues(item, title.text) if not _is_in_title(clue, title)]
        for item, title in titles.items()
    }
    if not any(clue.field == "price" and clue.weight >= SHAPED for clue in _rivals_of_list_price(left.values())):
        left = {item: [_as_price(clue) for clue in found] for item, found in left.items()}
    if any(len({clue.text for clue in found if clue.field == "format"}) > 1 for found in left.values()):
        # Which of a book's formats has the price and the ISBN is for its own page to say.
        left = {item: [clue for clue in found if clue.field != "format"] for item, found in left.items()}
    for name in _FIELDS:
        chosen = _vote({item: [clue for clue in found if clue.field == name] for item, found in left.items()})
        if chosen and name in ("author", "publisher") and max(clue.weight for clue in chosen.values()) < SHAPED:
            guess.by_looks.append(name)
        for item, clue in chosen.items():
            guess.marks[item][name] = _people(item, clue) if name in PEOPLE else [clue.cell.spot(clue.text)]
            guess.layouts[item].append(
                (name, clue.cell.slot, min(len(guess.marks[item][name]), 2), clue.cell.text.count("/"))
            )
            left[item] = [other for other in left[item] if not _is_taken(other, clue)]
    _drop_strays(guess)
    guess.left_out = [item for item in items if item not in guess.marks]
    _add_hidden_isbns(guess)
    for item, title in titles.items():
        guess.layouts[item].append(title.cell.slot if title.cell else ())
    return guess


def _is_in_title(clue: Clue, title: Title) -> bool:
    is_same_text = clue.text in title.text or title.text in clue.text
    return is_same_text and (title.cell is None or clue.cell.overlaps(title.cell))


def _rivals_of_list_price(found: Iterable[list[Clue]]) -> Iterator[Clue]:
    """The clues that are not about the same text as a clue for a list price."""
    for own in found:
        listed = [clue for clue in own if clue.field == "list_price"]
        yield from (clue for clue in own if not any(_is_same(clue, other) for other in listed))


def _as_price(clue: Clue) -> Clue:
    """Where there is no other, the list price is the price."""
    return replace(clue, field="price") if clue.field == "list_price" else clue


def _is_same(one: Clue, other: Clue) -> bool:
    return one.cell.overlaps(other.cell) and (one.text in other.text or other.text in one.text)


def _is_taken(clue: Clue, winner: Clue) -> bool:
    return _is_same(clue, winner) and (clue.weight <= winner.weight or clue.text == winner.text)


def _vote(found: dict[Item, list[Clue]]) -> dict[Item, Clue]:
    columns: dict[Slot, dict[Item, Clue]] = defaultdict(dict)
    for item, own in found.items():
        for clue in sorted(own, key=lambda clue: -clue.weight):
            columns[clue.column].setdefault(item, clue)
    best = max(columns.values(), key=_support, default={})
    # Few books have a translator, and a column's heading or a class leaves no doubt about those.
    is_rare = any(clue.field == "translator" and clue.weight >= NAMED for clue in best.values())
    if _support(best) < _ENOUGH * len(found) and not is_rare:
        return {}
    strong = {item: max(own, key=lambda clue: clue.weight) for item, own in found.items() if own}
    floor = max(SHAPED, 0.6 * _support(best) / len(best)) if best else SHAPED
    # An optional line pushes a name that only looks like one further down.
    kinds = {_unranked(clue.column) for clue in best.values() if clue.field == "author"}
    return {
        item: clue
        for item, clue in strong.items()
        if (clue.weight >= floor and clue.field != "description")
        or (clue.weight >= LIKELY and _unranked(clue.column) in kinds)
    } | best


def _unranked(slot: Slot) -> Slot:
    return tuple(step for step in slot if type(step) is not int)


def _support(column: dict[Item, Clue]) -> float:
    found = list(column.values())
    total = sum(clue.weight for clue in found)
    if found and found[0].field == "author" and total < 1.5 * LIKELY * len(found):
        # Categories and stock notes may look like names, but there are few of them.
        return total * min(1, 2 * (len({clue.text for clue in found}) - 0.9) / len(found))
    return total


def _people(item: Item, clue: Clue) -> list[Spot]:
    """One mark for each person, where each has an element of their own."""
    if shapes.CREDIT.search(clue.text):
        return [clue.cell.spot(clue.text)]  # the roles are worth keeping
    links = [cell for cell in item.cells if cell.overlaps(clue.cell) and cell.is_whole and cell.text in clue.text]
    links = [cell for cell in links if cell.inside("a") is not None]
    first = links[0] if links and clue.text.startswith(links[0].text) else clue.cell
    if first.text not in clue.text or not (item.hint(first) in PEOPLE or is_person_page(first.inside("a"))):
        return [clue.cell.spot(clue.text)]
    column = first.inside("td")
    peers = [
        cell for cell in item.cells if _unranked(cell.slot) == _unranked(first.slot) and cell.inside("td") is column
    ]
    return [
        cell.spot()
        for cell in peers
        if cell.span.start >= first.span.start  # what stands before it is its label
        and item.hint(cell) == item.hint(first)
        and is_person_page(cell.inside("a")) == is_person_page(first.inside("a"))
    ]


def _drop_strays(guess: Guess) -> None:
    """A heading, a pager or an advertisement may stand among the books, and has few of their fields."""
    counts = Counter(name for marks in guess.marks.values() for name in marks if name != "title")
    usual = {name for name, count in counts.items() if count > 0.6 * len(guess.marks)}
    shapes_of_links = {item: _link_shape(marks) for item, marks in guess.marks.items()}
    alike = Counter(shapes_of_links.values())

    def is_stray(item: Item) -> bool:
        held = usual & guess.marks[item].keys()
        leads_elsewhere = alike[shapes_of_links[item]] < 0.2 * len(guess.marks) < max(alike.values()) / 3
        return 3 * len(held) < len(usual) or (leads_elsewhere and held < usual and held <= {"link", "cover"})

    guess.marks = {item: marks for item, marks in guess.marks.items() if not is_stray(item)}


def _link_shape(marks: dict[str, list[Spot]]) -> tuple[int, ...]:
    return link_shape(text_of("link", marks["link"][0]) if "link" in marks else "")


def _add_hidden_isbns(guess: Guess) -> None:
    """Where the text shows none, an ISBN may stand in a data attribute, a link or a cover's address."""
    if any("isbn" in marks for marks in guess.marks.values()):
        return
    columns: dict[Slot, dict[Item, Spot]] = defaultdict(dict)
    for item in guess.marks:
        for element in item.elements:
            for name, text in element.items():
                if name in ("href", "src", "content") or name.startswith("data-"):
                    isbns = [isbn for isbn in shapes.isbns_in(text[:500]) if isbn.startswith("97") and len(isbn) > 12]
                    if len(set(isbns)) == 1:
                        columns[*item.slots[element], name][item] = Spot(element, name, isbns[0])
    # A cover may be that of another format.
    best = max(columns, key=lambda slot: len(columns[slot]) * (0.7 if "src" in str(slot[-1]) else 1), default=())
    if 2 * len({spot.text for spot in columns[best].values()}) > len(guess.marks):
        for item, spot in columns[best].items():
            guess.marks[item]["isbn"] = [spot]
