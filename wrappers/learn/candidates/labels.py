"""Paths that start at the label before a value: `ISBN:`, a heading cell, a `dt`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lxml import etree

from wrappers.extract.text import squeeze
from wrappers.learn.candidates import segments
from wrappers.learn.candidates.segments import Chain, Node
from wrappers.learn.display import Display, name_of
from wrappers.learn.field_names import is_usually_several
from wrappers.learn.kinds import kind_of, letters
from wrappers.learn.paths import DESCENDANT, FOLLOWING, Path, Step, Test, quoted
from wrappers.learn.scopes import Piece, Scope, lineage

_LABEL_TAGS = frozenset({"th", "dt", "label", "b", "strong", "h2", "h3", "h4", "h5", "h6", "legend"})
_LABEL_CLASS = re.compile(r"label|key|head|term|caption", re.IGNORECASE)
_PLURAL = re.compile(r"(\w+?)(?:s|\(s\))")
_LONGEST = 40
_LOOK_BACK = 4


@dataclass(frozen=True)
class Label:
    piece: Piece
    words: str
    is_clear: bool  # a colon or its tag shows that it is one
    risk: float


def labels_before(scope: Scope, index: int) -> Iterator[Label]:
    """What could be the label of the text at this index: the nearest words, and a clear label further back."""
    passed = 0
    for at in reversed(range(max(index - 2 * _LOOK_BACK, 0), index)):
        piece = scope.pieces[at]
        text = squeeze(piece.text)
        if not letters(text):
            continue
        colon = text.endswith((":", "：")) or scope.pieces[at + 1].text.lstrip().startswith((":", "："))
        dressed = piece.parent.tag in _LABEL_TAGS or bool(_LABEL_CLASS.search(piece.parent.get("class", "")))
        if len(text) <= _LONGEST and kind_of(text) == "text" and (colon or dressed or not passed):
            risk = -0.3 if colon else 0.3 if dressed else 1.6 if piece.parent.tag == "a" else 1.0
            # Bare words with a figure in them, or set just as the value is, are more likely another value.
            is_twin = piece.parent.tag == "li" == scope.pieces[index].parent.tag
            risk += 0.8 * (not colon and (is_twin or bool(re.search(r"(?<![\w-])\d", text)) or text.count(" ") > 3))
            yield Label(piece, _spaced(piece.text).strip(":： \xa0\u3000"), colon or dressed, risk + 1.1 * passed)
            if colon:
                return
        if (passed := passed + 1) == _LOOK_BACK:
            return


def _spaced(text: str) -> str:
    """As XPath's normalize-space() has it, which leaves no-break spaces alone."""
    return re.sub(r"[ \t\r\n]+", " ", text).strip(" ")


def label_paths(label: Label, node: Node, scope: Scope, display: Display, several: bool) -> Iterator[Path]:
    holders = lineage(node.parent if isinstance(node, Piece) else node)
    row = next(element for element in lineage(label.piece.parent) if element in holders)
    chain = segments.chain_to(node, row)
    if not chain or not quoted(label.words):
        return
    branch = segments.chain_to(label.piece, row)
    distance = 0.15 * max(len(chain) + len(branch) - 4, 0)
    paths = [*_from_row(label, row, chain, scope, display), *_from_label(label, branch[0], chain, display, several)]
    above = (element for element in holders[holders.index(row) :] if scope.root in lineage(element)[1:])
    anchors = [(element, tests[0]) for element in above if (tests := display.tests(element)) and tests[0].risk < 0.7]
    for path in paths:
        path = path.riskier(label.risk + distance)
        yield path
        for element, test in anchors[:2]:
            yield Path((Step(name_of(element), (test.xpath,), DESCENDANT),), 0.1 + test.risk, "anchor").then(path)


def opening_label_paths(node: Node, words: str, display: Display) -> Iterator[Path]:
    """The node's own text opens with the label."""
    if literal := quoted(words.strip(":： ")):
        step = segments.attribute_path([node], display).steps[0]._replace(axis=DESCENDANT)
        yield Path(
            (step.where(f"starts-with(normalize-space(),{literal})"),), 0.1 if step.name == "text()" else -0.1, "label"
        )


def _label_tests(label: Label, node: Node) -> list[Test]:
    text = _spaced(node.text if isinstance(node, Piece) else "".join(node.itertext()))
    if not text.lstrip("\xa0\u3000 ").startswith(label.words):
        return []
    if not text.startswith(label.words):
        return [Test(f"contains(normalize-space(),{quoted(label.words)})", 0.2)]
    # `Authors` is `Author` on the next page.
    stem = found[1] if (found := _PLURAL.fullmatch(label.words)) and is_usually_several(found[1]) else label.words
    tests = [Test(f"starts-with(normalize-space(),{quoted(stem)})", 0.1 if len(stem) > 2 else 0.2)]
    whole = _spaced(label.piece.text)
    if literal := quoted(whole):
        exact = f"normalize-space()={literal}" if text == whole else f"starts-with(normalize-space(),{literal})"
        tests.append(Test(exact, 0.15))
    return tests


def _starts(label: Label, node: Node, display: Display) -> Iterator[Path]:
    step = segments.attribute_path([node], display).steps[0]._replace(axis=DESCENDANT)
    for test in _label_tests(label, node):
        yield Path((step.where(test.xpath),), test.risk, "label")


def _tails(chain: Chain, display: Display) -> list[Path]:
    if not chain:
        return [Path()]
    paths = (segments.name_path(chain), segments.attribute_path(chain, display), segments.position_path(chain))
    return [Path(path.steps, path.risk * 0.6) for path in paths]


def _from_row(label: Label, row: etree._Element, chain: Chain, scope: Scope, display: Display) -> Iterator[Path]:
    """The label opens an element that also holds the value."""
    if row is not scope.root:
        # A row of many labels is known by its first only by chance.
        crowd = 0.6 if len(row) > 4 else 0.1
        for start in _starts(label, row, display):
            yield from (start.then(tail).riskier(crowd) for tail in _tails(chain, display))


def _from_label(label: Label, holder: Node, chain: Chain, display: Display, several: bool) -> Iterator[Path]:
    """The value is in a sibling of the label: the next one, or every one up to the next label."""
    name = segments.bare_step(chain[0]).name
    hops = [_hop(holder, chain[0], several), *(_next_node(holder, chain[0], several) if len(chain) == 1 else ())]
    for start in _starts(label, holder, display):
        reaches = [start.then(hop) for hop in hops]
        if several and not isinstance(holder, Piece):
            *own, test = start.steps[0].predicates
            nearest = Step(name_of(holder), (*own, "1", test), "preceding-sibling::")
            reaches.append(Path((Step(name, (str(nearest),), DESCENDANT),), start.risk + 0.15, "label"))
        yield from (reach.then(tail) for reach in reaches for tail in _tails(chain[1:], display))


def _hop(holder: Node, target: Node, several: bool) -> Path:
    after = segments.siblings(holder, preceding=False)
    if isinstance(target, Piece):
        index = segments.position(target) - _texts_up_to(holder)
        return Path((Step("text()", (str(index),), FOLLOWING),), 0.1 + 0.5 * (index - 1) + 0.3 * several)
    between = after[: after.index(target)]
    repeats = 0.3 * (several and target.tag not in ("td", "div", "p", "ul"))
    if not between:
        # Where the value is missing, the next element of its name would be another label's.
        return Path((Step("*", ("1",), FOLLOWING), Step(name_of(target), axis="self::")), 0.1 + repeats)
    index = 1 + sum(other.tag == target.tag for other in between)
    return Path((Step(name_of(target), (str(index),), FOLLOWING),), 0.5 * index + repeats)


def _next_node(holder: Node, target: Node, several: bool) -> Iterator[Path]:
    """Whatever follows the label, since the same value is a link on one page and bare text on the next."""
    if isinstance(holder, Piece) or target not in (Piece(holder, is_tail=True), holder.getnext()):
        return
    if isinstance(target, Piece) or (target.tag == "a" and not (holder.tail or "").strip()):
        signs = "".join(sign for sign in ":：\xa0" if sign in re.split(r"\w", holder.tail or "")[0])
        filled = f"normalize-space(translate(.,'{signs}',''))" if signs else "normalize-space()"
        # A figure is not linked, but an old price may stand before it.
        is_figure = isinstance(target, Piece) and kind_of(squeeze(target.text).lstrip(":： ")) != "text"
        yield Path((Step("text()" if is_figure else "node()", (filled, "1"), FOLLOWING),), 0.05 + 0.6 * several)


def _texts_up_to(node: Node) -> int:
    if isinstance(node, Piece):
        return segments.position(node)
    return segments.position(Piece(node, is_tail=True)) - bool(node.tail)
