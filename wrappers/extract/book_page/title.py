"""Which line is the book's title: the heading that the page is named after, and that the book's facts follow."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from wrappers.extract.book_page.facts import Fact
from wrappers.extract.book_page.lines import Line, around, bare, link_of, names
from wrappers.extract.book_page.words import ABOUT_THE_BOOK, FORMAT, NO_TITLE, is_label
from wrappers.extract.page import Page

_LONGEST_TITLE = 300
_MOST_PIECES = 6
_LEAST_WEIGHT = 2.5
_BOLD = 0.5
_HEADING_WEIGHTS = {"h1": 3.0, "h2": 2.0, "h3": 1.5, "h4": 1.0}
_PARTS = re.compile(r"\s[-–—:/»>·]+\s|\s?[|｜_]\s?|:\s|[：－]|(?<=[^\x00-\x7f])-|-(?=[^\x00-\x7f])|\sby\s|[《》『』]")
_FURNITURE = frozenset({"logo", "brand", "masthead", "breadcrumb", "breadcrumbs", "crumbs", "nav", "menu", "footer"})
_HOME = re.compile(r"(?:https?://[^/]+/?|\.?/)(?:index\.\w+)?")
_LAST_BRACKET = re.compile(r"\s*[(\[（]([^()\[\]（）]{2,25})[)\]）]$")


@dataclass(frozen=True)
class Title:
    text: str
    line: Line
    is_named: bool  # the page is called after it
    format: str  # where the heading ends in one


def find_title(page: Page, lines: Sequence[Line], facts: Sequence[Fact], stated: Sequence[str]) -> Title | None:
    """`stated` is what the page's metadata calls it."""
    called = [name[: 2 * _LONGEST_TITLE] for name in (*stated, page.tree.findtext(".//title") or "") if name.strip()]
    naming = _Naming(called, page)
    telling = sorted({fact.line.number for fact in facts if fact.field in ("author", "isbn", "publisher", "published")})
    opening = set(telling[:1])
    labelled = {fact.line for fact in facts if fact.field != "author" or fact.rank == 0}
    weighed = [
        (_LEAST_WEIGHT + naming.weight(fact.text), fact.text, fact.line) for fact in facts if fact.field == "title"
    ]
    for line in lines:
        if len(line.text) <= _LONGEST_TITLE:
            text = naming.named_part(line)
            weight = max(naming.weight(text), naming.weight(_without_format(text)[0])) + _prominence(line)
            # An old page may have no heading and no name of its own, only a bold line above the facts.
            weight += 0.8 * (weight == _BOLD and line.number + 1 in opening and len(line.pieces) == 1)
            if weight > 1 and not _is_no_title(text):
                weighed.append((weight - 2 * (line in labelled), text, line))

    def total(entry: tuple[float, str, Line]) -> float:
        number = entry[2].number
        at = bisect_right(telling, number)
        return entry[0] + sum(1.5 / (1 + (ahead - number) / 8) for ahead in telling[at : at + 1]) - number / 2000

    best = max(weighed, key=total, default=None)
    if best is None or total(best) < _LEAST_WEIGHT:
        return None
    _, text, line = best
    text, binding = _without_format(text)
    return Title(text, line, naming.weight(text) > 1, binding)


def _without_format(text: str) -> tuple[str, str]:
    binding = ""
    while (last := _LAST_BRACKET.search(text)) and last.start() and FORMAT.fullmatch(last[1]):
        text, binding = text[: last.start()], binding or last[1]
    return text, binding


class _Naming:
    """What the page calls itself, in its <title> and its metadata."""

    def __init__(self, called: Sequence[str], page: Page) -> None:
        self._names = [bare(name) for name in called]
        self._parts = {bare(part) for name in called for part in _PARTS.split(name)}
        self._parts |= {bare(part) for name in called for part in _PARTS.split(name.replace(", ", " | "))}
        host = bare(urlsplit(page.resolve("")).netloc.removeprefix("www.").rpartition(".")[0])
        stated = page.tree.xpath("//meta[@property='og:site_name']/@content")
        self._site = {host, *map(bare, stated)}

    def weight(self, text: str) -> float:
        wanted = bare(text)
        if not wanted or wanted in self._site:
            return -3
        weights = [0.0]
        for name in self._names:
            if wanted in name:
                is_whole = wanted in self._parts or wanted == name
                share = len(wanted) / len(name)
                weights.append(2 * share + 1.5 * name.startswith(wanted) * (is_whole or share > 0.15) + is_whole)
            elif len(name) > 12 and wanted.startswith(name[:24]):
                weights.append(2.5)  # the page's name is cut short
        return max(weights)

    def named_part(self, line: Line) -> str:
        """A heading may also hold a badge, a format or a slogan, each in a tag of its own."""
        edges = line.edges
        if 2 < len(edges) <= _MOST_PIECES + 1 and line.heading is not None:
            parts = [line.text[start:end].strip() for start in edges for end in edges if start < end]
            named = [part for part in parts if any(bare(part) in name for name in self._names)]
            longest = max(named, key=lambda part: len(bare(part)), default="")
            if self.weight(longest) >= 2 or (bare(longest) in self._parts and line.text.startswith(longest or "\n")):
                return longest.strip(" :：-–—|")
        return line.text


def _prominence(line: Line) -> float:
    nodes = around(line.pieces[0].element, 6)
    weight = _HEADING_WEIGHTS.get(str(line.heading.tag), 0.5) if line.heading is not None else 0
    called = frozenset().union(*map(names, nodes[:2]))
    if called & {"title", "name", "tit", "ttl", "booktitle", "bookname"} and "site" not in called:
        weight += 1 + 0.5 * bool(called & {"book", "product", "item", "goods"})
    elif any(node.tag in ("b", "strong", "font") for node in nodes[:2]):
        weight += _BOLD
    if link := link_of(line.pieces[0]):
        weight -= 5 if _HOME.fullmatch(link) else 1
    is_furniture = any(node.tag in ("nav", "footer") or names(node) & _FURNITURE for node in nodes[:4])
    return weight - 2.5 * is_furniture - 1.5 * bool(called & {"author", "series", "subtitle"})


def _is_no_title(text: str) -> bool:
    return bool(
        NO_TITLE.fullmatch(text[:60]) or ABOUT_THE_BOOK.fullmatch(text) or FORMAT.fullmatch(text) or is_label(text)
    )
