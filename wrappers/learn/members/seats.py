"""Where a marked record sits: its values' places, and the element or the run of siblings that repeats."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lxml import etree

from wrappers.config.types import Span
from wrappers.extract.runs import Run, runs
from wrappers.extract.selectors import select
from wrappers.learn.candidates import segments
from wrappers.learn.display import Display, look_alike, name_of
from wrappers.learn.examples import Marks, leaves
from wrappers.learn.lesson import Lesson, Marked
from wrappers.learn.members.likeness import Located, Probe, likeness, same_home, worth
from wrappers.learn.paths import Path, Step
from wrappers.learn.places import place_risk
from wrappers.learn.scopes import Place, Scope, lineage, text_of

_SEATS = 8  # of many examples, those that the rule for members is made from
_CONTAINERS = 8
_PROBES = 12
_USUAL_MEMBERS = ("li", "tr", "article")
_LONGEST_RUN = 30


@dataclass(frozen=True)
class Seat:
    scope: Scope
    marks: Marks
    node: etree._Element  # the record's element, or the one that bounds its run
    inner: etree._Element  # the smallest element that would do as well
    probes: Sequence[Probe]
    gain: float
    span: Span | None = None
    step: Step | None = None  # what tells the bounds of runs from their siblings


def containers(marks: Marks, scope: Scope, least: float = 1) -> list[tuple[etree._Element, list[Located]]]:
    """The smallest elements that hold at least this share of the values, with the best place of each value inside."""
    values = [(name, mark) for name, mark in leaves(marks)]
    inside: list[dict[etree._Element, list[Place]]] = [{} for _ in values]
    for (name, mark), holders in zip(values, inside, strict=True):
        for place in scope.find(name, mark):
            for element in lineage(place.element):
                holders.setdefault(element, []).append(place)
                if element is scope.root:
                    break
    counts = Counter(element for holders in inside for element in holders)
    found = []
    for element, count in counts.items():
        if count >= least * len(values) and all(counts[child] < count for child in element):
            held = [
                (*value, holders[element]) for value, holders in zip(values, inside, strict=True) if element in holders
            ]
            found.append((element, _closest([(name, text_of(name, mark), places) for name, mark, places in held])))
    found.sort(key=lambda entry: (-len(entry[1]), _risk(entry[1])))
    return found[:_CONTAINERS]


def _closest(values: list[tuple[str, str, list[Place]]]) -> list[Located]:
    """A price may stand in every record, so each value is taken where it is nearest to the rarest one."""
    rarest = min(values, key=lambda value: (len(value[2]), -len(value[1])))
    centre = min(rarest[2], key=lambda place: _place_risk(rarest[0], place))
    around = lineage(centre.element)

    def distance(place: Place) -> float:
        own = lineage(place.element)
        level = next(index for index, element in enumerate(around) if element in own)
        if place.pieces and centre.pieces:
            offset = place.pieces[0] - centre.pieces[0]
            return level + min(abs(offset), 200) * (0.05 if offset >= 0 else 0.2)
        branches = [chain[max(chain.index(around[level]) - 1, 0)] for chain in (own, around)]
        offsets = [around[level].index(branch) for branch in branches if branch is not around[level]] or [0]
        return level + 0.05 * (max(offsets) - min(offsets))

    return [
        Located(name, text, min(places[:300], key=lambda place: 0.3 * _place_risk(name, place) + distance(place)))
        for name, text, places in values
    ]


def _place_risk(name: str, place: Place) -> float:
    return place_risk(name, place) + (not place.whole)


def _risk(located: Sequence[Located]) -> float:
    return sum(_place_risk(value.name, value.place) for value in located) / len(located)


def seats_of(marked: Sequence[Marked], parents: Sequence[Scope], lesson: Lesson) -> list[Seat]:
    """The seats that the rule for the members is made from. They agree on whether a record spans siblings."""
    seating = _Seating(parents, lesson.display)
    if lesson.tolerant:
        marked = sorted(marked, key=lambda record: -len(record.marks))[: 2 * _SEATS]
    seats: list[Seat] = []
    for record in marked:
        # Of many examples, only those in a further layout have more to tell.
        if len(seats) >= _SEATS and not lesson.tolerant and _is_usual(record, seats):
            continue
        if seat := seating.seat(record.marks, record.scope, 0.5 if lesson.tolerant else 1):
            seats.append(seat)
    if lesson.tolerant and seats:  # a book that has moved to a side bar does not make that a list of records
        enough = max(seat.gain for seat in seats) / 3
        seats = [seat for seat in seats if seat.gain >= enough][:_SEATS]
    span = next((seat.span for seat in seats if seat.span), None)
    return [seat if span else seating.lifted(seat, seats) for seat in seats if seat.span == span]


def _is_usual(record: Marked, seats: Sequence[Seat]) -> bool:
    found = containers(record.marks, record.scope)
    return any(same_home(node, seat.inner) for node, _ in found for seat in seats)


class _Seating:
    """Finds seats among the parents' nodes, all of which serve as evidence."""

    def __init__(self, parents: Sequence[Scope], display: Display) -> None:
        self.parents, self.display = parents, display

    def seat(self, marks: Marks, scope: Scope, least: float) -> Seat | None:
        """Of the places where the values stand together, the one that most other records are like."""
        best, best_score = None, 0.0
        total = sum(1 for _ in leaves(marks))
        for container, located in containers(marks, scope, least):
            seat = self._own_node(container, located, scope, marks)
            for spanning in self._runs(container, located, scope, marks):
                if spanning.gain > max(seat.gain, 0.8) * (1.02 if seat.span else 1.4):
                    seat = spanning
            score = max(seat.gain, 0.1) ** 0.5 * (len(located) / total) ** 3 / (1 + 2 * _risk(located))
            if score > best_score:
                best, best_score = seat, score
        return best

    def lifted(self, seat: Seat, seats: Sequence[Seat]) -> Seat:
        """A lone author's link repeats too, but is no record where other marks show that its surroundings are."""
        for node in lineage(seat.node)[:0:-1]:
            for other in seats:
                if look_alike(node, other.node) and same_home(node, other.node):
                    return replace(seat, node=node, probes=other.probes)
        return seat

    def _probes(self, located: Sequence[Located], top: etree._Element, scope: Scope | None = None) -> list[Probe]:
        firsts = list({value.name: value for value in reversed(located)}.values())[:_PROBES]
        copies = scope.copies if scope else {}
        return [Probe.of(v, copies.get(v.place.element, v.place.element), top, self.display) for v in firsts]

    def _everywhere(self, path: Path) -> list[etree._Element]:
        return [node for parent in self.parents for node in select(path.selector, parent.root) or ()]

    def _own_node(self, container: etree._Element, located: Sequence[Located], scope: Scope, marks: Marks) -> Seat:
        probes = self._probes(located, container)
        path = segments.name_path(segments.chain_to(container, scope.root))
        worths = {node: worth(node, likeness(probes, node), container) for node in self._everywhere(path)}
        peers = [node for node, value in worths.items() if value > 0.25]
        node = _repeating(container, peers, scope.root)
        return Seat(scope, marks, node, container, self._probes(located, node), sum(worths[peer] for peer in peers))

    def _runs(
        self, container: etree._Element, located: Sequence[Located], scope: Scope, marks: Marks
    ) -> Iterator[Seat]:
        """The container may hold many records, each a run of its children."""
        children = list(container)
        offsets = [_offset(value.place, container, scope) for value in located]
        first, last = min(offsets), max(offsets)
        if last - first > _LONGEST_RUN and len({value.name for value in located}) == len(located):
            return
        parents = self._everywhere(segments.name_path(segments.chain_to(container, scope.root)))
        parents = [parent for parent in parents if worth(parent, 1, container) > 0]
        for node, step, span in self._bounds(children, first, last):
            path = Path((step,))
            own = set(select(path.selector, container) or ())
            if node not in own or any(child in own for child in children[int(first + 1) : int(last + 1)]):
                continue
            passed = sum(child in own for child in children[: int(first + 1)])
            marked = list(runs(list(own), span))[passed - (span == "from")]
            inner = scope.inner(marked)
            probes = self._probes(located, inner.root, inner)
            found = runs([bound for parent in parents for bound in select(path.selector, parent) or ()], span)
            gain = sum(run_worth(run, likeness(probes, run.element())) for run in found)
            yield Seat(scope, marks, node, node, probes, gain, span, step)

    def _bounds(
        self, children: list[etree._Element], first: float, last: float
    ) -> Iterator[tuple[etree._Element, Step, Span]]:
        """A separator on either side, or else an element that opens the run, the simplest first."""
        opening = children[max(int(first + 1) - 4, 0) : int(first + 1)][::-1]
        for node in (*opening, *children[int(last + 1) : int(last + 1) + 3]):
            if node.tag in ("hr", "br") or not (len(node) or (node.text or "").strip() or node.get("src")):
                step = segments.attribute_path([node], self.display).steps[0]
                if node not in children[int(first) : int(first) + 1] or first % 1:
                    yield node, step, "between"
                    if node.tag == "br":
                        yield (
                            node,
                            step.where("following-sibling::node()[self::* or normalize-space()][1][self::br]"),
                            "between",
                        )
        for node in opening:
            step = Step(name_of(node))
            tests = ["", *(test.xpath for test in self.display.tests(node)[:2]), *part_tests(node, self.display)]
            yield from ((node, step.where(test) if test else step, "from") for test in tests)
        for node in opening[:1]:
            for period in range(2, 6):
                yield (
                    node,
                    Step(name_of(node), (f"position() mod {period}={segments.position(node) % period}",)),
                    "from",
                )


def part_tests(node: etree._Element, display: Display) -> list[str]:
    """Predicates that ask for one of the node's first parts."""
    chains = (segments.chain_to(part, node) for part in list(node.iterdescendants())[:6])
    return list(dict.fromkeys(segments.attribute_path(chain, display).xpath for chain in chains))


def run_worth(run: Run, alike: float) -> float:
    return alike - 0.5 if run.siblings or (run.text or "").strip() else 0


def _offset(place: Place, container: etree._Element, scope: Scope) -> float:
    """The index of the child that holds the place; the container's own text counts as between two."""
    if place.element is not container:
        chain = lineage(place.element)
        return container.index(chain[chain.index(container) - 1])
    if not place.pieces:
        return -0.5
    piece = scope.pieces[place.pieces[0]]
    if piece.parent is not container:
        return _offset(Place(piece.parent, whole=True), container, scope)
    return container.index(piece.owner) + 0.5 if piece.is_tail else -0.5


def _repeating(container: etree._Element, peers: list[etree._Element], top: etree._Element) -> etree._Element:
    """The ancestor at whose level the records are siblings."""
    chain = [node for node in lineage(container) if top in lineage(node)[1:]]
    level = list(dict.fromkeys([container, *peers]))
    for node in chain:
        parents = [parent for peer in level if (parent := peer.getparent()) is not None]
        cells = list(node.itersiblings("td")) + list(node.itersiblings("td", preceding=True))
        # Cells are records in a grid, and columns where the others of their row hold something else.
        is_column = node.tag == "td" and any(cell not in level and "".join(cell.itertext()).strip() for cell in cells)
        if len(set(parents)) < len(parents) and not is_column:
            return node
        level = list(dict.fromkeys(parents))
    return next((node for node in chain[:4] if node.tag in _USUAL_MEMBERS), container)
