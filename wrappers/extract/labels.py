"""Finding a value by the label that stands before it, as in `ISBN: …` or a table's heading cell."""

import re
from functools import lru_cache

from lxml import etree

from wrappers.extract.text import BLOCKS, HIDDEN, squeeze, visible_text

_ANOTHER_LABEL = re.compile(r"(?!https?:)[^\W\d][\w\s-]{0,15}[:：]")
TRAILING_LABEL = re.compile(r"\s+[^\x00-\u2e7f]{1,6}\s?[:：].*|\s+[|｜]\s.*")
ROWS = frozenset({"li", "p", "tr", "dl", "body"})


def labelled(scope: etree._Element, labels: str) -> list[str]:
    """The value after the first of the `|`-separated labels that the scope holds."""
    for label in labels.split("|"):
        pattern = _pattern(label)
        for node in scope.iter():
            for text, is_tail in ((node.text, False), (node.tail, True)):
                if not text or (node is scope if is_tail else node.tag in HIDDEN):
                    continue
                if found := pattern.search(text := squeeze(text)):
                    value = TRAILING_LABEL.sub("", text[found.end() :]) or _after(node, is_tail, scope)
                    if value := value.lstrip(":： "):
                        return [value]
    return []


@lru_cache(maxsize=256)
def _pattern(label: str) -> re.Pattern[str]:
    letters = [re.escape(letter) for letter in label if letter not in " :："]
    spaced, tight = " ?".join(letters), re.escape(label.strip(" :："))
    # Chinese pages pad short labels with spaces. Further into a text, only a colon shows that a word is a label.
    return re.compile(
        rf"^[【\[]?{spaced}(?:[】\]] ?[:：]?| ?[:：]|$| (?=\d)) ?|(?<=\S\S ){tight} ?[:：] ?", re.IGNORECASE
    )


def _after(node: etree._Element, is_tail: bool, scope: etree._Element) -> str:
    """The text that follows a label, up to the end of its line or the next label."""
    if not is_tail and len(node):
        return _run("", list(node))
    if is_tail:
        return _run("", list(node.itersiblings()))
    while node is not scope and node.tag not in ROWS:
        parent = node.getparent()
        if (node.tail or "").strip() or node.getnext() is not None or parent is None:
            return _run(node.tail or "", list(node.itersiblings()))
        node = parent
    return ""


def _run(text: str, siblings: list[etree._Element]) -> str:
    for sibling in siblings:
        piece = "" if sibling.tag in HIDDEN else visible_text(sibling)
        if sibling.tag in BLOCKS and text.strip(":： \t\r\n\xa0"):
            break
        if sibling.tag in ("td", "dd"):
            return piece
        if sibling.tag in ("br", "dt") or _ANOTHER_LABEL.match(piece):
            break
        text += piece + (sibling.tail or "")
    return TRAILING_LABEL.sub("", squeeze(text))
