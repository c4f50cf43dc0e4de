"""Records that span siblings: what may open or part their runs."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from lxml import etree

from wrappers.config.types import Span
from wrappers.extract.runs import Run
from wrappers.learn.candidates import segments
from wrappers.learn.display import Display, name_of
from wrappers.learn.members.likeness import Probe, likeness
from wrappers.learn.paths import Step
from wrappers.learn.scopes import Place, Scope, lineage

_AFTER_AN_EMPTY_LINE = ("following-sibling::*[1]/self::br", "not(normalize-space(following-sibling::node()[1]))")
_MOST_SIBLINGS = 500

Bound = tuple[etree._Element, Step, Span]


def bounds(children: list[etree._Element], first: float, last: float, display: Display) -> Iterator[Bound]:
    """For the values between these offsets: a separator on either side, or else an opening, the simplest first."""
    opening = children[max(int(first + 1) - 4, 0) : int(first + 1)][::-1]
    for node in (*opening, *children[int(last + 1) : int(last + 1) + 3]):
        is_empty = node.tag in ("hr", "br") or not (len(node) or (node.text or "").strip() or node.get("src"))
        if is_empty and node.tag != "wbr" and (first % 1 or node is not children[int(first)]):
            step = segments.attribute_path([node], display).steps[0]
            yield node, step, "between"
            if node.tag == "br":
                yield node, step.where(*_AFTER_AN_EMPTY_LINE), "between"
    for node in opening:
        step = Step(name_of(node))
        tests = ["", *(test.xpath for test in display.tests(node)[:2]), *_part_tests(node, display)]
        yield from ((node, step.where(test) if test else step, "from") for test in tests)
    for node, period in product(opening[:1], range(2, 6)):
        yield node, Step(name_of(node), (f"position() mod {period}={segments.position(node) % period}",)), "from"


def _part_tests(node: etree._Element, display: Display) -> list[str]:
    """Predicates that ask for one of the node's first parts."""
    chains = (segments.chain_to(part, node) for part in islice(node.iterdescendants(), 6))
    return list(dict.fromkeys(segments.attribute_path(chain, display).xpath for chain in chains))


def run_worth(run: Run, probes: Sequence[Probe]) -> float:
    if len(run.siblings) > _MOST_SIBLINGS:
        return 0
    return likeness(probes, run.element()) - 0.5 if run.siblings or (run.text or "").strip() else 0


def offset(place: Place, container: etree._Element, scope: Scope, end: int = 0) -> float:
    """The index of the child that holds one end of the place; bare text counts as between two."""
    if place.element is not container:
        chain = lineage(place.element)
        return container.index(chain[chain.index(container) - 1])
    if not place.pieces:
        return -0.5
    piece = scope.pieces[place.pieces[end]]
    if piece.parent is not container:
        return offset(Place(piece.parent, whole=True), container, scope)
    return container.index(piece.owner) + 0.5 if piece.is_tail else -0.5
