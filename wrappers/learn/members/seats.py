"""Where a marked record sits: its values' places, and the element or the run of siblings that repeats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lxml import etree

from wrappers.config.types import Span
from wrappers.extract.runs import runs
from wrappers.extract.selectors import select
from wrappers.learn.candidates import segments
from wrappers.learn.display import Display, look_alike
from wrappers.learn.examples import Marks, leaves
from wrappers.learn.lesson import Lesson, Marked
from wrappers.learn.members.containers import containers, mean_risk
from wrappers.learn.members.likeness import (
    USUAL_MEMBERS,
    Located,
    Probe,
    estimated,
    likeness,
    same_home,
    sampled,
    worth,
)
from wrappers.learn.members.spans import bounds, offset, run_worth
from wrappers.learn.paths import Path, Step
from wrappers.learn.scopes import Scope, lineage

_SEATS = 8  # of many examples, those that the rule for members is made from
_PROBES = 12
_PEER = 0.25  # the worth from which on a node counts as another record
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
            score = max(seat.gain, 0.1) ** 0.5 * (len(located) / total) ** 3 / (1 + 2 * mean_risk(located))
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
        at_home: list[etree._Element] = []
        others: list[etree._Element] = []
        for node in self._everywhere(path):
            if (best := worth(node, 1, container)) > _PEER:
                (at_home if best > 0.5 else others).append(node)
        worths = {n: worth(n, likeness(probes, n), container) for nodes in (at_home, others) for n in sampled(nodes)}
        peers = {node: value for node, value in worths.items() if value > _PEER}
        node = _repeating(container, list(peers), scope.root)
        gain = sum(estimated(nodes, lambda each: peers.get(each, 0)) for nodes in (at_home, others))
        return Seat(scope, marks, node, container, self._probes(located, node), gain)

    def _runs(
        self, container: etree._Element, located: Sequence[Located], scope: Scope, marks: Marks
    ) -> Iterator[Seat]:
        """The container may hold many records, each a run of its children."""
        children = list(container)
        offsets = [offset(value.place, container, scope, end) for value in located for end in (0, -1)]
        first, last = min(offsets), max(offsets)
        if last - first > _LONGEST_RUN and len({value.name for value in located}) == len(located):
            return
        parents = self._everywhere(segments.name_path(segments.chain_to(container, scope.root)))
        parents = [parent for parent in parents if worth(parent, 1, container) > 0] or [container]
        for node, step, span in bounds(children, first, last, self.display):
            path = Path((step,))
            own = set(select(path.selector, container) or ())
            if node not in own or any(child in own for child in children[int(first + 1) : int(last + 1)]):
                continue
            # Many small boxes are the records themselves, however their few lines could be counted off.
            if "position()" in str(step) and len(own) <= min(len(parents), 4):
                continue
            passed = sum(child in own for child in children[: int(first + 1)])
            marked = list(runs(list(own), span))[passed - (span == "from")]
            inner = scope.inner(marked)
            probes = self._probes(located, inner.root, inner)
            found = runs([bound for parent in sampled(parents) for bound in select(path.selector, parent) or ()], span)
            gain = estimated(list(found), partial(run_worth, probes=probes)) * len(parents) / len(sampled(parents))
            yield Seat(scope, marks, node, node, probes, gain, span, step)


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
    return next((node for node in chain[:4] if node.tag in USUAL_MEMBERS), container)
