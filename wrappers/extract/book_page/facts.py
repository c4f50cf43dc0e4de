"""What a page says after labels: in a line, in the next cell or definition, or under a column's heading."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wrappers.extract.book_page.lines import Line, link_of, listed
from wrappers.extract.book_page.words import LABEL, MEANINGS, label_key
from wrappers.extract.text import squeeze, visible_text

_LONGEST_LINE = 600
_MOST_LINES_OF_A_VALUE = 8
_COLON = re.compile(r" ?(?:[(（][^()（）]{1,20}[)）] ?)?(?:[:：︰] ?|[】\]］] ?[:：]? ?|／)")
_UNKNOWN_LABEL = re.compile(r" ?(?:[^\W\d][\w .'-]{0,24}) ?[:：]")
_QUALIFIER = re.compile(r"\b(?:original|series|other|by|of|file|ship\w*|sold|updated?) $", re.IGNORECASE)
_END_OF_VALUE = re.compile(r" ?[|｜]| [·•] |(?<=\d\d)\. (?=[$£€])|(?<=-[\dX])\. | [^\x00-\u2e7f]{2,6} ?[:：]")
# Values that are known by their looks need no colon after their label.
_BY_LOOKS = frozenset({"isbn", "published", "pages", "price", "list_price"})
_SEVERAL = frozenset({"author", "editor", "translator", "illustrator", "subject"})


@dataclass(frozen=True)
class Fact:
    field: str
    text: str
    line: Line
    rank: int = 0  # the lower, the surer that it means this field


@dataclass(frozen=True)
class _Label:
    field: str
    rank: int
    start: int
    end: int


def labelled_facts(lines: Sequence[Line]) -> list[Fact]:
    labels = {line: list(_labels(line)) if len(line.text) <= _LONGEST_LINE else [] for line in lines}
    facts = []
    for at, line in enumerate(lines):
        ends = [*(label.start for label in labels[line][1:]), len(line.text)]
        for label, end in zip(labels[line], ends, strict=False):
            texts = _values(line, label.end, end)
            if not texts and end == len(line.text):
                following = lines[at + 1 : at + 1 + _MOST_LINES_OF_A_VALUE]
                column = _in_column(line)
                texts = _below(label, following, labels) if column is None else column
            if text := "; ".join(texts if label.field in _SEVERAL else texts[:1]):
                facts.append(Fact(label.field, text, line, label.rank))
    return facts


def _labels(line: Line) -> Iterator[_Label]:
    text, position = line.text, 0
    for found in LABEL.finditer(text):
        start, end = found.span()
        meaning = MEANINGS.get(label_key(found[0]))
        opens = start in line.edges or (start - 1 in line.edges and text[start - 1] == " ")
        before = text[:start].rstrip()
        opens = opens or not before or before[-1] in "|｜•·/／,，;；([【［■●◆"
        if not meaning or start < position or not (opens or _may_follow(text, start, meaning[0])):
            continue
        field, rank = meaning
        if colon := _COLON.match(text, end):
            end = colon.end()
        elif not _needs_no_colon(line, found, field, opens):
            continue
        position = end
        yield _Label(field, rank, start - (before[-1:] in ("【", "［", "[")), end)


def _may_follow(text: str, start: int, field: str) -> bool:
    """`Original title:` and `Ships by:` end in a label, but are none."""
    before = text[:start]
    if field == "isbn":
        return not before[-1].isalpha() or not before.isascii()
    is_after_value = bool(re.search(r"[:：]|\d ?$", before))
    return is_after_value and (before[-1] == " " or before[-1].isdigit()) and not _QUALIFIER.search(before[-14:])


def _needs_no_colon(line: Line, found: re.Match[str], field: str, opens: bool) -> bool:
    rest = line.text[found.end() :]
    if found.end() in line.edges and opens:
        piece = line.pieces[line.edges.index(found.end()) - 1]
        # A link is a menu's entry, and `Ada Quill, <i>author</i>` has its value before it.
        return not link_of(piece) and (found.start() == 0 or field in _BY_LOOKS or bool(re.match(r" ?\w", rest)))
    if field == "isbn":
        return bool(re.match(r"[ #.]{0,3}\d", rest))
    if field in _BY_LOOKS:
        return opens and bool(re.match(r" (?:in |on )?(?:\w+\.? )?\W?\d", rest))
    is_phrase = found[0].lower().endswith("by") or not found[0].isascii()
    return (
        is_phrase
        and field != "title"
        and rest.startswith(" ")
        and (found.start() == 0 or (opens and len(found[0]) > 2))
    )


def _values(line: Line, start: int, end: int) -> list[str]:
    for edge, piece in zip(line.edges, line.pieces, strict=False):
        if start < edge < end and line.text[start:edge].strip() and _is_label(piece.text, line.text[edge:]):
            end = edge
    if stop := _END_OF_VALUE.search(line.text, start + 2, end):
        end = stop.start()
    return [text for part in listed(line.part(start, end)) if (text := part.strip(" |｜；:：／"))]


def _is_label(piece: str, rest: str) -> bool:
    found = _UNKNOWN_LABEL.match(rest)
    return found is not None and found.end() >= len(piece) - (0 if piece.isascii() else 12) and ":/" not in rest[:12]


def _in_column(line: Line) -> list[str] | None:
    """The cell under a heading. None unless the line stands in a row of headings."""
    row = line.block.getparent()
    if line.block.tag not in ("th", "td") or row is None or not 2 <= len(row) <= 12:
        return None
    fields = [meaning[0] for cell in row if (meaning := MEANINGS.get(label_key(visible_text(cell))))]
    if len(fields) <= (len(row) + 1) // 2:
        return None
    below = row.xpath("following-sibling::tr[position() < 9] | parent::thead/../tbody/tr[position() < 9]")
    # Several rows may be one book's formats, but not if they have titles or authors.
    is_list = len(below) > 1 and not {"title", "author"}.isdisjoint(fields)
    is_read = below and not is_list and len(below[0]) == len(row)
    return [squeeze(visible_text(below[0][row.index(line.block)]))] if is_read else []


def _below(label: _Label, following: Sequence[Line], labels: dict[Line, list[_Label]]) -> list[str]:
    """The next line, and for people or subjects the further ones of the same list."""
    texts: list[str] = []
    following = [line for line in following if line.text not in (":", "：")]
    for line in following:
        starts = [inner.start for inner in labels[line]]
        is_listed = line.block.tag in ("li", "dd") and line.block.getparent() is following[0].block.getparent()
        if 0 in starts or line.text.endswith((":", "：")) or line.block.tag in ("dt", "th"):
            break
        if texts and not (is_listed and label.field in _SEVERAL and ":" not in line.text):
            break
        texts += _values(line, 0, min(starts, default=len(line.text)))
    is_menu = len(texts) >= _MOST_LINES_OF_A_VALUE - 1 and label.field == "subject"
    return [] if is_menu else texts
