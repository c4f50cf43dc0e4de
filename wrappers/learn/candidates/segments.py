"""The segments that rules are made of: three kinds of path and two boundaries. The sixth is in `features`."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from lxml import etree

from wrappers.learn.display import Display, name_of
from wrappers.learn.paths import Path, Step, Test
from wrappers.learn.scopes import Piece

Node: TypeAlias = etree._Element | Piece
Chain: TypeAlias = Sequence[Node]  # each node is a child of the one before

_TRUSTED = 1.5
_STEP_RISK = 0.1
_BARE_RISK = 0.15
_MOST_COUNTED = 200  # each sibling counts all the others


def chain_to(node: Node, top: etree._Element) -> list[Node]:
    """The nodes below `top`, down to this one."""
    chain: list[Node] = [node] if isinstance(node, Piece) else []
    element: etree._Element | None = node.parent if isinstance(node, Piece) else node
    while element is not None and element is not top:
        chain.append(element)
        element = element.getparent()
    return chain[::-1]


def bare_step(node: Node) -> Step:
    return Step("text()" if isinstance(node, Piece) else name_of(node))


def siblings(node: Node, preceding: bool) -> list[etree._Element]:
    """The elements on one side of a node, the nearest first."""
    if not isinstance(node, Piece):
        return list(node.itersiblings(preceding=preceding))
    if not node.is_tail:
        return [] if preceding else list(node.owner)
    return [node.owner] * preceding + list(node.owner.itersiblings(preceding=preceding))


def position(node: Node) -> int:
    before = siblings(node, preceding=True)
    if isinstance(node, Piece):
        return sum(map(bool, [node.parent.text, *(sibling.tail for sibling in before)]))
    return 1 + sum(sibling.tag == node.tag or name_of(node) == "*" for sibling in before)


def _placed(node: Node) -> tuple[Step, float]:
    index = position(node)
    if index == 1 and not any(name_of(other) == bare_step(node).name for other in siblings(node, preceding=False)):
        return bare_step(node).where("1"), 0.35
    return bare_step(node).where(str(index)), 0.55 + 0.15 * min(index, 8)


def _displayed(node: Node, display: Display) -> tuple[Step, float] | None:
    tests = [] if isinstance(node, Piece) else display.tests(node)
    return (bare_step(node).where(tests[0].xpath), tests[0].risk / 2) if tests and tests[0].risk < _TRUSTED else None


def _path(steps: list[tuple[Step, float]], origin: str) -> Path:
    return Path(tuple(step for step, _ in steps), sum(risk + _STEP_RISK for _, risk in steps), origin)


def attribute_path(chain: Chain, display: Display) -> Path:
    """Each step tests the element's display attributes, if it has any. No positions."""
    return _path([_displayed(node, display) or (bare_step(node), _BARE_RISK) for node in chain], "attribute path")


def attribute_or_position_path(chain: Chain, display: Display) -> Path:
    """Display attributes where a step has some, and else its position; but none on a text() step."""
    steps = [
        (bare_step(node), _BARE_RISK) if isinstance(node, Piece) else _displayed(node, display) or _ranked(node)
        for node in chain
    ]
    return _path(steps, "attribute-or-position path")


def _ranked(element: etree._Element) -> tuple[Step, float]:
    """The position of an only child says nothing, and is left out to keep the rule short."""
    alone = all(other.tag != element.tag for side in (True, False) for other in siblings(element, side))
    return (bare_step(element), _BARE_RISK) if alone else _placed(element)


def position_path(chain: Chain) -> Path:
    """A position on every step, text() too."""
    return _path([_placed(node) for node in chain], "position path")


def name_path(chain: Chain) -> Path:
    """Not in the paper: names alone, for classes that differ from record to record."""
    return _path([(bare_step(node), 2 * _BARE_RISK) for node in chain], "name path")


def narrowest_path(chain: Chain, display: Display) -> Path:
    """All that is true of each step. It implies every other path to these nodes, and serves the test for overlap."""
    steps = []
    for node, step in zip(chain, position_path(chain).steps, strict=True):
        tests = [] if isinstance(node, Piece) else display.tests(node)
        steps.append(step.where(*(test.xpath for test in tests)))
    return Path(tuple(steps))


def small_boundaries(node: Node, display: Display) -> Iterator[Test]:
    """Which kind of element stands directly before and after the node, or that none does."""
    sides = []
    for axis, preceding in (("preceding-sibling", True), ("following-sibling", False)):
        neighbour = next(iter(siblings(node, preceding)), None)
        if neighbour is None:
            sides.append(f"not({axis}::*)")
            continue
        sides.append(f"{axis}::*[1]/self::{name_of(neighbour)}")
        yield from (Test(f"{axis}::*[1][{test.xpath}]", 0.7 + test.risk) for test in display.tests(neighbour)[:2])
    yield from (Test(side, 1.0) for side in sides)
    yield Test(" and ".join(sides), 1.4)


def big_boundaries(first: Node, last: Node) -> Iterator[Test]:
    """How many siblings of each name lie before and after a run of members that has no node of its own."""
    own = bare_step(first).name
    before = [name_of(sibling) for sibling in siblings(first, preceding=True)]
    after = [name_of(sibling) for sibling in siblings(last, preceding=False)]
    if len(before) + len(after) > _MOST_COUNTED:
        return
    for name in list(dict.fromkeys(before[:3] + after[:3] + before[-1:] + after[-1:])):
        sides = []
        for axis, names in (("preceding-sibling", before), ("following-sibling", after)):
            if name != own or name in names:
                sides.append(f"count({axis}::{name}){'>=' if name == own else '='}{names.count(name)}")
        yield from (Test(side, 1.3) for side in sides)
        if len(sides) == 2:
            yield Test(" and ".join(sides), 1.8)
