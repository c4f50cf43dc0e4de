"""Which column of a list holds the titles, which the links, and which the covers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from lxml import etree

from wrappers.extract.book_page.names import name_likeness
from wrappers.extract.text import image_address, squeeze, visible_text
from wrappers.learn.discovery.markup.items import Cell, Item, Slot
from wrappers.learn.discovery.shapes import PRICE, has_digit, is_plain_value
from wrappers.learn.discovery.words import label_field
from wrappers.learn.examples import Spot
from wrappers.learn.kinds import letters

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_EMPHASES = ("b", "strong", "cite", "dt", "i", "em")
_ELLIPSIS = re.compile(r"\s*(?:\.{2,}|…+)$")
_NOT_A_PAGE = re.compile(
    r"^(?:#(?![/!])|javascript:|mailto:|tel:|$)|add[-_]?to|[/=](?:cart|basket|wishlist|login)\b", re.I
)
_PERSON_PAGE = re.compile(
    r"(?i)\b(?:authors?|autor|auteurs?|contributors?|writers?|people|person|creator)(?:[/=_.]|id=)"
)
_LABELLED = re.compile(r"([^:：]{2,12})[:：] ?(.+)")
# A text that goes on after the title. Each counts only where most of the column is written so.
_TITLE_IN_LINE = [
    re.compile(shape) for shape in (r"[《『「](.+)[》』」].*", r"(.*[^,]),? by [A-Z].+", r"(.+?) ?[/／|] .+")
]


@dataclass(frozen=True)
class Title:
    spot: Spot
    text: str
    weight: float
    cell: Cell | None = None  # None in an attribute


def is_person_page(link: etree._Element | None) -> bool:
    return link is not None and bool(_PERSON_PAGE.search(link.get("href", "")))


def find_titles(items: Sequence[Item]) -> dict[Item, Title]:
    columns: dict[Slot, dict[Item, Title]] = defaultdict(dict)
    for item in items:
        for slot, title in _candidates(item):
            columns[slot].setdefault(item, title)
    best = max(columns.values(), key=_strength, default={})
    if not _strength(best):
        return {}
    if any(_ELLIPSIS.search(title.text) for title in best.values()):
        full = [column for column in map(_trimmed, columns.values()) if _spells_out(column, best)]
        weight = max(title.weight for title in best.values())
        best = {item: replace(title, weight=weight) for item, title in max(full, key=_strength, default=best).items()}
    titles = _trimmed(best)
    # An item of another layout, such as one without a link, has its title elsewhere.
    usual = sum(title.weight for title in best.values()) / len(best)
    for column in sorted(columns.values(), key=_strength, reverse=True):
        if column.keys().isdisjoint(best):
            others = {item: title for item, title in column.items() if title.weight >= max(3, 0.6 * usual)}
            titles = others | titles
    broken = {item: whole for item, title in titles.items() if (whole := _unbroken(item, title))}
    # Where every title has a second line, that is something else, such as the author.
    titles |= broken if 2 * len(broken) < len(titles) else {}
    return {item: titles[item] for item in items if item in titles}


def _unbroken(item: Item, title: Title) -> Title | None:
    """The whole of a title that goes on after a <br>, without the series or subtitle around it."""
    if title.cell is None or not (item.hint(title.cell) or title.cell.inside("a", *_HEADINGS) is not None):
        return None
    heading = next((holder for holder in title.cell.holders[:2] if holder.find("br") is not None), None)
    if heading is None:
        return None
    own = [cell for cell in item.cells if cell.element is heading and cell.is_one_text]
    lines = [line for line in item.lines if any(map(line.overlaps, own))]
    if not own or (len(lines) == 1 and lines[0].overlaps(title.cell)):
        return None
    text = " ".join(cell.text for cell in own)
    cell = replace(title.cell, span=range(own[0].span.start, own[-1].span.stop))
    return Title(Spot(heading, text=text), text, title.weight, cell)


def _strength(column: dict[Item, Title]) -> float:
    if not column:
        return 0
    total = sum(title.weight for title in column.values())
    variety = len({title.text for title in column.values()}) / len(column)
    # Editions of one work have one title, but so has every “Read more”.
    return max(total * (0.6 + 0.4 * variety if total >= 4.5 * len(column) else variety - 0.9 / len(column)), 0)


def _candidates(item: Item) -> Iterator[tuple[Slot, Title]]:
    attributes = [
        (element, name, text)
        for element in item.elements
        for name in ("title", "alt", "aria-label", "data-title", "data-name")
        if letters(text := squeeze(element.get(name, "")))
    ]
    echoes = [letters(text) for _, _, text in attributes]
    pictured = {link.get("href") for image in item.elements if image.tag == "img" for link in image.iterancestors("a")}
    cells = [cell for cell in item.cells if len(cell.text) <= 300 and not is_plain_value(cell.text)]
    for cell in cells:
        labelled = _LABELLED.fullmatch(cell.text)
        if labelled and label_field(labelled[1]) == "title":
            yield ("label",), Title(cell.spot(labelled[2]), labelled[2], 6, cell)
        elif not (labelled and label_field(labelled[1])) and not label_field(cell.text):
            weight = _weight(item, cell, pictured) + 0.8 * (cell.span.start == cells[0].span.start)
            words = letters(cell.text)
            weight += 0.75 * any(words in echo and 3 * len(words) > len(echo) for echo in echoes)
            weight += 0.75 * any(words == echo or (words in echo and cell.is_whole) for echo in echoes)
            yield from ((slot, Title(cell.spot(), cell.text, weight, cell)) for slot in cell.slots)
    for element, name, text in attributes:
        weight = (
            1.4
            + 0.3 * (name != "alt")
            + 0.9 * (sum(letters(text) in echo for echo in echoes) > 1)
            - 2 * is_person_page(element)
        )
        yield (*item.slots[element], name), Title(Spot(element, name), text, weight)


def _weight(item: Item, cell: Cell, pictured: set[str | None]) -> float:
    hint, link = item.hint(cell), cell.inside("a")
    weight = 0.6 + 2 * (cell.inside(*_HEADINGS) is not None) + 1.2 * (cell.inside(*_EMPHASES) is not None)
    weight += {"title": 2.2, None: 0, "subtitle": -1, "description": -1, "subject": -1.5}.get(hint, -2.5)
    if link is not None and not _NOT_A_PAGE.search(link.get("href", "")):
        weight += -2 if is_person_page(link) else 1.3 + (link.get("href") in pictured)
    parts = [
        part for part in item.cells if part is not cell and part.span.start in cell.span and part.span[-1] in cell.span
    ]
    weight -= 1.5 * bool(has_digit(cell.text) and PRICE.search(cell.text))
    weight -= 1.0 * any(item.hint(part) != hint for part in parts)
    # Of a line with an emphasised word, the whole line is meant.
    return weight - 0.3 * (not cell.is_whole) - 0.2 * (not cell.is_line) - len(cell.text[120:]) / 60


def _spells_out(column: dict[Item, Title], shown: dict[Item, Title]) -> bool:
    """Whether the column has in full the titles that the page cuts short."""
    pairs = [(column[item].text, title.text) for item, title in shown.items() if item in column]
    same = [(full, cut) for full, cut in pairs if letters(full).startswith(letters(cut))]
    longer = any(len(letters(full)) > len(letters(cut)) for full, cut in same if _ELLIPSIS.search(cut))
    return longer and len(same) >= 0.8 * len(shown)


def _trimmed(column: dict[Item, Title]) -> dict[Item, Title]:
    """Without what stands around every title, as in `Cover of …` or `… by Ada Quill`."""
    texts = [title.text for title in column.values()]
    shapes = [*_TITLE_IN_LINE, *_beside_a_name(texts)]
    if len(set(texts)) > 2 and all(title.cell is None for title in column.values()):
        before = re.sub(r"\w+$", "", _common_start(texts))
        after = re.sub(r"^\w+", "", _common_start([text[::-1] for text in texts])[::-1])
        if letters(before + after):
            shapes = [re.compile(f"{re.escape(before)}(.+){re.escape(after)}"), *shapes]
    for shape in shapes:
        parts = {item: found[1] for item, title in column.items() if (found := shape.fullmatch(title.text))}
        if len(parts) >= 0.8 * len(column):
            cut = {
                item: replace(column[item], text=part, spot=replace(column[item].spot, text=part))
                for item, part in parts.items()
            }
            return column | cut
    return column


def _beside_a_name(texts: Sequence[str]) -> Iterator[re.Pattern[str]]:
    """`Ada Quill – Salt` or `Salt – Ada Quill`, where the one side is names all through."""
    for sign in (" [–—-] ", ": "):
        halves = [parts for text in texts if len(parts := re.split(sign, text)) > 1]
        first, last = (sum(name_likeness(parts[side]) for parts in halves) / len(texts) for side in (0, -1))
        if first >= max(0.8, last + 0.25) and len({parts[0] for parts in halves}) > len(texts) / 2:
            yield re.compile(f".+?{sign}(.+)")
        elif last >= max(0.8, first + 0.25) and sign != ": ":
            yield re.compile(f"(.+){sign}.+")


def _common_start(texts: Sequence[str]) -> str:
    return "".join(signs[0] for signs in takewhile(lambda signs: len(set(signs)) == 1, zip(*texts, strict=False)))


def find_links(titles: dict[Item, Title]) -> dict[Item, Spot]:
    """The title's own link, or else the one that an item has most often."""
    columns: dict[Slot, dict[Item, Spot]] = defaultdict(dict)
    weights: dict[Slot, float] = defaultdict(float)
    for item, title in titles.items():
        links = [node for node in item.elements if node.tag == "a" and not _NOT_A_PAGE.search(node.get("href", ""))]
        times = Counter(link.get("href") for link in links)
        own = {title.spot.element, *title.spot.element.iterancestors("a"), *title.spot.element.iter("a")}
        for link in links:
            if is_person_page(link):
                continue
            # “Read more” is one column, wherever an optional paragraph has pushed it.
            for slot in [("title",)] if link in own else [item.slots[link], ("words", visible_text(link))]:
                if item not in columns[slot]:
                    columns[slot][item] = Spot(link, "href")
                    pictured = link.find(".//img") is not None
                    weights[slot] += 4 * (link in own) + min(times[link.get("href")], 3) + pictured
    varied = [
        slot for slot, column in columns.items() if _varies([s.element.get("href") for s in column.values()], titles)
    ]
    return columns[max(varied, key=weights.__getitem__)] if varied else {}


def find_covers(titles: dict[Item, Title]) -> dict[Item, Spot]:
    """The first column of pictures that differ from item to item, as icons and stars do not."""
    columns: dict[Slot, dict[Item, Spot]] = defaultdict(dict)
    for item in titles:
        for element in item.elements:
            if (element.tag == "img" or "url(" in element.get("style", "")) and image_address(element):
                columns[item.slots[element]][item] = Spot(element)
    varied = [
        column for column in columns.values() if _varies([image_address(s.element) for s in column.values()], titles)
    ]
    return max(varied, key=len, default={})


def _varies(addresses: Sequence[str | None], titles: dict[Item, Title]) -> bool:
    """As much as the titles do: a carousel shows each of its books several times."""
    variety = len({title.text for title in titles.values()}) / len(titles)
    return len(set(addresses)) > max(1, variety * 0.5 * len(addresses), variety * 0.3 * len(titles))
