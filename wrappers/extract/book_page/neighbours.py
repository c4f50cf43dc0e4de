"""The parts of a page that speak of other books, or of none: menus, recommendations and the entries of a list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from lxml import etree

from wrappers.extract.book_page.facts import Fact
from wrappers.extract.book_page.lines import HEADINGS, Line, around, bare, link_of, names
from wrappers.extract.book_page.title import Title
from wrappers.extract.book_page.words import ABOUT_THE_BOOK, FORMAT, NO_TITLE, OTHER_BOOKS
from wrappers.extract.text import visible_text

_ELSEWHERE = frozenset(
    {"related", "recommended", "recommendations", "recommend", "similar", "upsell", "upsells", "crosssell", "footer"}
    | {"bestsellers", "ranking", "comments", "navbar", "megamenu"}
)
_NO_PAGE = re.compile(r"\s*(?:$|#|javascript:|mailto:)|.*\.(?:jpe?g|png|gif|webp|pdf|epub)(?:$|\?)", re.IGNORECASE)
_PEOPLE = frozenset({"author", "authors", "contributor", "contributors"})
_LARGEST_CARD = 250  # elements
_TELLING = ("isbn", "author", "publisher", "published")


def in_cards(root: etree._Element, lines: Sequence[Line]) -> set[Line]:
    """The lines of boxes that repeat, each leading to a page of its own."""
    openers = {line.pieces[0].element for line in lines if link_of(line.pieces[0])}
    return _inside({card for parent in root.iter() if len(parent) > 1 for card in _cards(parent, openers)}, lines)


def about_others(found_title: Title, lines: Sequence[Line], facts: Sequence[Fact]) -> set[Line]:
    """Once the title is known, what is around it is safe, whatever it is called."""
    title = found_title.line
    safe = {title.block, *title.block.iterancestors()}
    root = title.block.getroottree().getroot()
    boxes = {node for node in root.iter() if node.tag in ("nav", "footer") or names(node) & _ELSEWHERE}
    found = _inside((boxes | set(_teasers(root, safe)) | set(_side_menus(facts))) - safe, lines)
    for line in lines:
        if line is not title and len(line.text) < 80 and OTHER_BOOKS.search(line.text) and _heads(line):
            found.update(_section(line, lines, title))
    return (found | _entries(lines, facts, title if found_title.is_named else None)) - {title}


def _side_menus(facts: Sequence[Fact]) -> Iterator[etree._Element]:
    """Side bars that offer the site's subjects or series. One that also has a date or an ISBN is about the book."""
    fields = defaultdict(set)
    for fact in facts:
        for node in around(fact.line.block, 6):
            if node.tag == "aside" or names(node) & {"sidebar", "side", "widget"}:
                fields[node].add(fact.field)
    return (node for node, told in fields.items() if told <= {"subject", "series"})


def _inside(boxes: set[etree._Element], lines: Sequence[Line]) -> set[Line]:
    covered: set[etree._Element] = set()
    for box in boxes:
        if box not in covered:
            covered.update(box.iter())
    return {line for line in lines if all(piece.element in covered for piece in line.pieces)}


def _cards(parent: etree._Element, openers: set[etree._Element]) -> Iterator[etree._Element]:
    peers = defaultdict(list)
    for child in parent:
        if len(child) and len(inner := list(islice(child.iter(), _LARGEST_CARD + 1))) <= _LARGEST_CARD:
            peers[child.tag].append((child, inner))
    for group in peers.values():
        leads = {child: lead for child, inner in group if len(group) > 1 and (lead := _lead(inner, openers))}
        shapes = {child: {(node.tag, node.get("class")) for node in inner} for child, inner in group if child in leads}
        counts = Counter(part for shape in shapes.values() for part in shape)
        alike = [child for child, shape in shapes.items() if sum(counts[part] > 1 for part in shape) > 0.6 * len(shape)]
        if len({leads[child] for child in alike}) > 1 and not names(parent) & _PEOPLE:
            yield from (child for child in alike if not names(child) & _PEOPLE)


def _lead(inner: Sequence[etree._Element], openers: set[etree._Element]) -> str:
    """Where a box leads: by a picture, a heading, or a link that opens a line and has figures after it."""
    links = [node for node in inner if node.tag == "a" and not _NO_PAGE.match(node.get("href", ""))]
    if not links or FORMAT.fullmatch(opening := next((text for text in inner[0].itertext() if text.strip()), "")):
        return ""
    for link in links:
        text = "".join(link.itertext())
        is_heading = any(node.tag in HEADINGS for node in (*around(link, 2), *link))
        opens = opening in text and not openers.isdisjoint(link.iter())
        has_figures = opens and re.search(r"\d{4}|\d[.,]\d\d", "".join(inner[0].itertext()).replace(text, ""))
        if is_heading or has_figures or (link.find(".//img") is not None and not re.search("[:：]", opening)):
            return link.get("href", "")
    return ""


def _teasers(root: etree._Element, safe: set[etree._Element]) -> Iterator[etree._Element]:
    """A lone box whose picture and name lead to the same other page."""
    links = [link for link in root.iter("a") if not _NO_PAGE.match(link.get("href", ""))]
    pictures = {link.get("href"): image for link in links for image in link.iter("img")}
    for link in links:
        if (image := pictures.get(link.get("href"))) is None or not (text := bare(visible_text(link))):
            continue
        if text == bare(image.get("alt", "")) or any(node.tag in HEADINGS for node in around(link, 2)):
            holders = set(around(image, 5))
            yield from islice((node for node in around(link, 5)[1:] if node in holders and node not in safe), 1)


def _heads(line: Line) -> bool:
    if all(map(link_of, line.pieces)):
        return False
    nodes = around(line.pieces[0].element, 2)
    return line.heading is not None or any(n.tag in ("b", "strong") or names(n) & {"title", "heading"} for n in nodes)


def _section(heading: Line, lines: Sequence[Line], title: Line) -> Iterator[Line]:
    """What follows a heading in its box, up to the next heading that is as large."""
    rest = lines[heading.number + 1 :]
    box = next((node for node in around(heading.block, 4) if rest and rest[0].is_in(node)), None)
    level = str(heading.heading.tag) if heading.heading is not None else "h3"
    for line in rest:
        is_next = line.heading is not None and str(line.heading.tag) <= level and line is not rest[0]
        if line is title or (box is not None and not line.is_in(box)) or (is_next and not link_of(line.pieces[0])):
            return
        yield line


def _entries(lines: Sequence[Line], facts: Sequence[Fact], named: Line | None) -> set[Line]:
    """The lines under headings of one kind, where several are followed by the same kind of fact, as in a plain list."""
    fields = defaultdict(set)
    for fact in facts:
        fields[fact.line].add(fact.field)
    sections: dict[Line, list[Line]] = {}
    current: list[Line] = []
    for line in lines:
        if line.heading is not None and not fields[line]:
            current = sections[line] = []
        current.append(line)
    peers = defaultdict(list)
    for head, section in sections.items():
        is_part = NO_TITLE.fullmatch(head.text) or ABOUT_THE_BOOK.fullmatch(head.text) or FORMAT.fullmatch(head.text)
        if not is_part:
            for field in {field for line in section for field in fields[line]}.intersection(_TELLING):
                peers[head.block.tag, head.block.get("class"), field].append(head)
    repeated = (heads for heads in peers.values() if len({head.text for head in heads}) > 1)
    # A title that the page is named after heads no entry, though other books may have headings like it.
    return {line for heads in repeated for head in heads if head is not named for line in sections[head]}
