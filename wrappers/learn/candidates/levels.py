"""The candidate paths to a node: the paper's three levels, from the parent's node and from stable anchors."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lxml import etree

from wrappers.learn.candidates import segments
from wrappers.learn.candidates.segments import Chain
from wrappers.learn.display import Display
from wrappers.learn.paths import DESCENDANT, Path, Step, Test, safest
from wrappers.learn.scopes import Piece

_ANCHORS = 4
_TELLING_TAGS = {"h1": 0.1, "h2": 0.6, "h3": 0.6, "h4": 0.6, "h5": 0.7, "title": 0.6, "time": 0.5, "main": 0.6}
_UNANCHORED_RISK = 1.1
_FIRST_ONLY_RISK = 0.5


def three_levels(chain: Chain, display: Display) -> list[Path]:
    """From most coverage to most discrimination."""
    paths = {
        "low": segments.attribute_path(chain, display),
        "middle": segments.attribute_or_position_path(chain, display),
        "high": segments.position_path(chain),
    }
    return [replace(path, origin=f"{level}: {path.origin}") for level, path in paths.items()]


def anchors(chain: Chain, display: Display) -> Iterator[tuple[Path, Chain]]:
    """Ways to start a path, each with the rest of the chain: at the parent's node, or at a stable element below it."""
    yield Path(), chain
    taken = 0
    for index in reversed(range(len(chain))):
        node = chain[index]
        if isinstance(node, Piece) or taken == _ANCHORS:
            continue
        tests = display.tests(node)[:3]
        step = Step(segments.bare_step(node).name, axis=DESCENDANT)
        yield from ((Path((step.where(test.xpath),), 0.1 + test.risk, "anchor"), chain[index + 1 :]) for test in tests)
        if tests and tests[0].xpath.startswith("@itemprop") and index == len(chain) - 1:
            yield Path((Step("*", (tests[0].xpath,), DESCENDANT),), 0.3 + tests[0].risk, "anchor"), []
        if step.name in _TELLING_TAGS or index >= len(chain) - 2:
            yield Path((step,), _TELLING_TAGS.get(step.name, _UNANCHORED_RISK), "anchor"), chain[index + 1 :]
        taken += bool(tests) and tests[0].risk < 0.7


def node_paths(chain: Chain, display: Display) -> Iterator[Path]:
    """Paths to an atom, or to the node of a set."""
    for start, rest in anchors(chain, display):
        if not rest:
            yield start
            continue
        tails = [*three_levels(rest, display), segments.name_path(rest), *_shortcuts(rest, display)]
        if len(rest) > 1:
            tails.append(segments.attribute_path(rest[:-1], display).then(segments.position_path(rest[-1:])))
        if _is_last_of_several(rest[-1]):
            tails.append(segments.attribute_path(rest, display).where(Test("last()", 0.9), "last"))
        yield from (start.then(tail) for tail in tails)


def _is_last_of_several(node: segments.Node) -> bool:
    if isinstance(node, Piece):
        return node.is_tail and not any(sibling.tail for sibling in segments.siblings(node, preceding=False))
    return segments.position(node) > 1 and next(node.itersiblings(str(node.tag)), None) is None


def _shortcuts(chain: Chain, display: Display) -> Iterator[Path]:
    """Straight down to the last element, whatever lies between."""
    last = len(chain) - 1 - isinstance(chain[-1], Piece)
    if last > 0:
        for tail in (segments.attribute_path(chain[last:], display), segments.name_path(chain[last:])):
            steps = (tail.steps[0]._replace(axis=DESCENDANT), *tail.steps[1:])
            yield Path(steps, tail.risk + 0.25 + 0.08 * last, "descendant")


def atom_paths(chain: Chain, display: Display, features: Sequence[Test]) -> Iterator[Path]:
    """Each path bare, with a text feature, and with a small boundary."""
    boundaries = list(segments.small_boundaries(chain[-1], display)) if chain else []
    for rank, path in enumerate(safest(node_paths(chain, display))):
        yield path
        if not path.steps or rank > 24:
            continue
        yield from (path.where(test, "text feature") for test in features)
        if rank < 8:
            yield from (path.where(test, "small boundary") for test in boundaries)


def first_of(path: Path) -> Path:
    return replace(path, risk=path.risk + _FIRST_ONLY_RISK, origin=f"{path.origin}, first", first_only=True)


def member_paths(chain: Chain, at: int, last: segments.Node, display: Display) -> Iterator[Path]:
    """Paths to the members of a set, of which `chain[at]` is the first and `last` the last.

    The set's node may take positions. Members vary in number, and so never do.
    """
    heads = safest(node_paths(chain[:at], display))[:24]
    member = segments.attribute_path(chain[at:], display)
    bounded = [member.where(test, "big boundary", 0) for test in segments.big_boundaries(chain[at], last)]
    for rank, head in enumerate(heads):
        yield head.then(member)
        if rank < 6:
            yield from (head.then(tail) for tail in bounded)


def common_depth(chain: Chain, other: Sequence[etree._Element | Piece]) -> int:
    """Where two chains part."""
    shared = [ours == theirs for ours, theirs in zip(chain, other, strict=False)]
    return shared.index(False) if False in shared else len(shared) - 1
