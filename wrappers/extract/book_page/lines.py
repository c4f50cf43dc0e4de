"""A page as the lines that a reader sees, each knowing the elements that it is made of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from lxml import etree

from wrappers.extract.text import BLOCKS, HIDDEN, STRUCK
from wrappers.schema.text import clean, narrow

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_UNREAD = HIDDEN | STRUCK | {"head", "title", "select", "textarea", "svg", "noscript", "iframe"}
_WORD_IN_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@dataclass(frozen=True)
class Piece:
    """One text node, and the element that it stands in."""

    text: str
    element: etree._Element


@dataclass(frozen=True, eq=False)
class Line:
    number: int
    block: etree._Element
    pieces: tuple[Piece, ...]

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @cached_property
    def edges(self) -> list[int]:
        """Where each piece starts in the text, and where the last one ends."""
        return [0, *accumulate(len(piece.text) for piece in self.pieces)]

    @cached_property
    def heading(self) -> etree._Element | None:
        return next((node for node in around(self.block, 3) if node.tag in HEADINGS), None)

    def part(self, start: int, end: int) -> list[Piece]:
        """The pieces between two places in the text."""
        pairs = zip(self.edges, self.pieces, strict=False)
        cut = (Piece(piece.text[max(start - edge, 0) : max(end - edge, 0)], piece.element) for edge, piece in pairs)
        return [piece for piece in cut if piece.text]

    def is_in(self, element: etree._Element) -> bool:
        return self.block is element or element in self.block.iterancestors()


def read_lines(root: etree._Element) -> list[Line]:
    lines: list[Line] = []
    blocks, pieces = [root], list[Piece]()
    spaced = False
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, node in walk:
        if event == "start" and node.tag in _UNREAD:
            walk.skip_subtree()
            continue
        if node.tag in BLOCKS or node is root:
            if pieces:
                lines.append(Line(len(lines), blocks[-1], tuple(pieces)))
                pieces.clear()
            blocks.append(node) if event == "start" else blocks.pop()
        raw, owner = (node.text, node) if event == "start" else (node.tail, node.getparent())
        if raw and owner is not None:
            if text := clean(raw):
                # Two numbers in neighbouring tags are two numbers.
                gap = pieces and (spaced or raw[0].isspace() or (pieces[-1].text[-1] + text[0]).isdigit())
                pieces.append(Piece(f" {text}" if gap else text, owner))
            spaced = raw[-1].isspace()
    return lines


def around(element: etree._Element, levels: int) -> list[etree._Element]:
    """The element and its nearest ancestors, short of the body."""
    found: list[etree._Element] = []
    node: etree._Element | None = element
    while node is not None and len(found) < levels and node.tag not in ("body", "html"):
        found.append(node)
        node = node.getparent()
    return found


def names(element: etree._Element) -> frozenset[str]:
    """The words by which the page's makers call an element: `book` and `author`, for `class="bookAuthor"`."""
    attributes = ("class", "id", "itemprop", "property", "rel", "data-testid")
    return _words(" ".join(element.get(name, "") for name in attributes))


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _WORD_IN_NAME.findall(text))


def link_of(piece: Piece) -> str:
    return next((node.get("href", "") for node in around(piece.element, 3) if node.tag == "a"), "")


def listed(pieces: Sequence[Piece]) -> list[str]:
    """Their text, parted between links that only the page's style keeps apart."""
    texts = [piece.text for piece in pieces[:1]]
    for before, piece in pairwise(pieces):
        if len({link_of(before), link_of(piece)} - {""}) == 2:
            texts.append("")
        texts[-1] += piece.text
    return [kept for text in texts if (kept := text.strip(" ,;、，/"))]


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", narrow(text).casefold())
