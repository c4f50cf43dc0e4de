"""A book's description and cover, where the page shows them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from lxml import etree

from wrappers.extract.book_page.hints import NEAR, PRICE
from wrappers.extract.book_page.lines import Line, around, bare, link_of, names
from wrappers.extract.book_page.words import ABOUT_THE_BOOK
from wrappers.extract.text import image_address

_SHORTEST_PARAGRAPH = 50  # bytes, so that Chinese needs fewer characters
_MOST_PARAGRAPHS = 30
_NAMES = frozenset({"description", "synopsis", "summary", "blurb", "abstract", "desc", "intro"})
_TRADE = re.compile(r"ISBN|^[^.。]{1,20}[:：]|\b(?:shipping|delivery|cookies|javascript|in stock|sign up)\b", re.I)
NO_COVER = re.compile(r"logo|icon|sprite|banner|avatar|placeholder|default|\.svg", re.IGNORECASE)


def description(title: Line, lines: Sequence[Line]) -> str:
    """The paragraphs under a heading that announces them, or in an element that is called so."""
    after = lines[lines.index(title) + 1 :]
    for at, line in enumerate(after[:-1]):
        if ABOUT_THE_BOOK.fullmatch(line.text) and _is_prose(after[at + 1]):
            holder = after[at + 1].block
            return _paragraphs(after[at + 1 :], holder.getparent() if holder.tag == "p" else holder)
    for at, line in enumerate(after):
        for node in around(line.pieces[0].element, 3) if _is_prose(line) else ():
            if names(node) & _NAMES and not names(node) & {"author", "review"} and not title.is_in(node):
                return _paragraphs(after[at:], node)
    return ""


def first_paragraphs(title: Line, lines: Sequence[Line]) -> str:
    """Where nothing announces a description, it is the prose soon after the title."""
    after = lines[lines.index(title) + 1 :]
    for at, line in enumerate(after[:NEAR]):
        if _is_story(line):
            return _paragraphs(list(takewhile(_is_story, after[at:])), line.block.getparent())
    return ""


def _is_story(line: Line) -> bool:
    is_told = not _TRADE.search(line.text) and not PRICE.search(line.text)
    return _is_prose(line) and is_told


def _is_prose(line: Line) -> bool:
    is_sentence = bool(re.search(r"[.!?。！？…]", line.text)) and len(line.text.encode()) >= _SHORTEST_PARAGRAPH
    return is_sentence and line.heading is None and not all(map(link_of, line.pieces))


def _paragraphs(lines: Sequence[Line], box: etree._Element | None) -> str:
    def goes_on(line: Line) -> bool:
        is_text = line.heading is None and line.block.tag not in ("td", "th", "dt")
        return is_text and box is not None and line.is_in(box) and not all(map(link_of, line.pieces))

    return "\n".join(line.text for line in (lines[0], *takewhile(goes_on, lines[1:_MOST_PARAGRAPHS])))


def cover(title: Line, text: str, isbn: str | None) -> str:
    """The picture nearest to the title that is named after the book, or called a cover."""
    seen: set[etree._Element] = set()
    for level, box in enumerate([title.block, *title.block.iterancestors()]):
        images = [image for image in box.iter("img") if image not in seen]
        seen.update(images)
        for image in images:
            address = image_address(image) or ""
            if not address or NO_COVER.search(address.rpartition("/")[2]):
                continue
            is_named = bare(image.get("alt", "")) == bare(text) or (isbn and isbn[3:12] in address.replace("-", ""))
            is_called = "cover" in address.lower() or any("cover" in names(node) for node in around(image, 3))
            if is_named or (is_called and level < 4):
                return address
    return ""
