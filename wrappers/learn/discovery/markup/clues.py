"""Reasons to think that a text in an item is one of a book's fields: a label, a name in the markup, or its looks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wrappers.extract.book_page.names import PUBLISHER, name_likeness
from wrappers.extract.book_page.words import FORMAT
from wrappers.extract.text import STRUCK
from wrappers.learn.discovery import shapes
from wrappers.learn.discovery.markup.items import Cell, Item, Slot
from wrappers.learn.discovery.markup.titles import is_person_page
from wrappers.learn.discovery.words import LABELS, label_field, name_words
from wrappers.schema.contributors import parse_role

LABELLED, NAMED, SHAPED, LIKELY = 4.0, 3.0, 2.0, 1.0
PEOPLE = ("author", "editor", "translator", "illustrator")

_LONGEST_LINE = 220  # a longer one is prose, whose dates and prices are not the book's
_SHAPES = {
    "isbn": (shapes.ISBN,),
    "price": (shapes.PRICE, shapes.NUMBER),
    "list_price": (shapes.PRICE, shapes.NUMBER),
    "published": (shapes.DATE, shapes.YEAR),
    "pages": (shapes.PAGES, shapes.NUMBER),
}
_ANY_LABEL = "|".join(" ?".join(map(re.escape, label)) for label in sorted(LABELS, key=len, reverse=True))
_LABEL = re.compile(rf"(?<![a-z])(?:({_ANY_LABEL}) ?[:：]|[【\[]({_ANY_LABEL})[】\]]) ?", re.IGNORECASE)
_SEPARATOR = re.compile(
    r" ?[|｜] ?| [/·•—–-] |[,，] ?(?=[12]\d{3}\b)"
    r"|(?: ?／ ?|(?<=[^\x00-\x7f])/ ?| ?/(?=[^\x00-\x7f]))(?![^()（）]{1,3}[)）])"  # but not within `(著/文)`
)
_PARTS = re.compile(rf"((?i:{shapes.DATE.pattern}))|{_SEPARATOR.pattern}")
_IN_BRACKETS = re.compile(r"(.+) \(([^\Wa-z\d][^()]{3,})\)")
_BRACKETED = re.compile(r"[(（]([^()（）]{4,40})[)）]")
_END_OF_CREDIT = re.compile(
    r" ?[|｜]| [·•—–-] |,? \(?(?:[$£€\d]"
    rf"|(?i:translated|illustrated|published|isbn|(?:on )?{shapes.DATE.pattern})\b)"
)
_BY = re.compile(r"(?i:(?:^|(?<=[\s(]))(?:(\w+ed) )?by|^(?:von|par|por|(d[ei]|door|av))):? (?=[^\Wa-z\d])")
_OF_A_PART = re.compile(r"(?i)\b(?:foreword|afterword|preface|introduction|photographs|read|cover) $")
_AT_PUBLISHER = re.compile(r"\b(?:chez|[Ee]rschienen (?:bei|im)) ([^\Wa-z\d][^,|]{2,50})")
_ROLE_OF_VERB = {
    "translated": "translator",
    "illustrated": "illustrator",
    "published": "publisher",
    "written": "author",
}
_FORMER_PRICE = frozenset(
    {"old", "was", "list", "original", "orig", "rrp", "msrp", "compare", "regular", "market", "strike"}
)
_FORMER_BEFORE = re.compile(r"(?i)(?:\bwas|\brrp|list price|原[价價]|定[价價価]|정가|市场价)\W{0,4}$")
_NOT_A_PRICE_BEFORE = re.compile(r"(?i)(?:save|over|shipping|[省减满]|적립\w?)\W{0,4}$")
_PUBLISHER_PAGE = re.compile(r"(?i)\b(?:publishers?|imprints?|verlag|wydawnictwo)(?:[/=_.]|id=)")


@dataclass(frozen=True)
class Clue:
    field: str
    cell: Cell
    text: str
    weight: float
    column: Slot


def clues(item: Item, title: str) -> Iterator[Clue]:
    yield from _labelled(item)
    for cell in item.cells:
        hint = item.hint(cell)
        if len(cell.text) > _LONGEST_LINE and hint not in PEOPLE:
            if cell.is_line:
                yield Clue("description", cell, cell.text, SHAPED, cell.slot)
        elif not (label_field(cell.text) or cell.text.endswith((":", "："))):
            found = (*_named(cell, hint), *_shaped(cell, hint), *_credited(cell, hint), *_packed(cell, hint, title))
            for clue in found:
                # The text that holds least besides the value is the one to mark.
                yield replace(clue, weight=clue.weight * (1 + 0.1 * len(clue.text) / len(cell.text)))


def _has_label(text: str) -> bool:
    return bool(re.search(r"[:：】\]]", text) and _LABEL.search(text))


def _fitted(field: str, cell: Cell, text: str, weight: float, column: Slot) -> Iterator[Clue]:
    """The part of the text that can be a value of this field."""
    if field in _SHAPES:
        text = next((found[0] for shape in _SHAPES[field] if (found := shape.search(text))), "")
    elif not any(map(str.isalpha, text)):
        return
    elif field in PEOPLE:
        by = _BY.match(f"{text} X")  # the word may stand alone, above the name
        opens = by and not by[1] and (not by[2] or (by[2].islower() and name_likeness(text[by.end() :]) == 1))
        text = _END_OF_CREDIT.split(text[by.end() :] if by and opens else text)[0]
    if text := text.strip(" ,;，；/|·"):
        yield Clue(_price_field(cell, text) if field == "price" else field, cell, text, weight, column)


def _price_field(cell: Cell, price: str) -> str:
    styles = " ".join(f"{holder.get('class', '')} {holder.get('style', '')}" for holder in cell.holders[:2])
    struck = cell.inside(*STRUCK) is not None or "line-through" in styles
    struck = struck or any(price in "".join(node.itertext()) for node in cell.element.iter(*STRUCK))
    said = _FORMER_BEFORE.search(cell.text.partition(price)[0]) or not _FORMER_PRICE.isdisjoint(name_words(styles)[:6])
    said = said or "→" in cell.text.partition(price)[2][:3]
    return "list_price" if struck or said else "price"


def _labelled(item: Item) -> Iterator[Clue]:
    for line, below in zip(item.lines, [*item.lines[1:], None], strict=False):
        labels = list(_LABEL.finditer(line.text[:400])) if _has_label(line.text[:400]) else []
        ends = [label.start() for label in labels[1:]] + [len(line.text)]
        found = [
            (label_field(label[1] or label[2]), line.text[label.end() : end])
            for label, end in zip(labels, ends, strict=False)
        ]
        first = next(cell for cell in item.cells if cell.span.start == line.span.start)
        if not labels and first.inside("a") is None:
            found = [(label_field(first.text), line.text[len(first.text) :])]
        for field, text in found:
            cell = line
            if not text.strip() and below and not _LABEL.match(below.text) and not label_field(below.text):
                cell, text = below, below.text
            if field and field not in ("title", "other"):
                text = text if field in PEOPLE else _SEPARATOR.split(text)[0] if field not in _SHAPES else text
                yield from _fitted(field, cell, text, LABELLED, ("label", field))


def _named(cell: Cell, hint: str | None) -> Iterator[Clue]:
    link = cell.inside("a")
    if is_person_page(link):
        hint = hint if hint in PEOPLE else "author"
    elif link is not None and _PUBLISHER_PAGE.search(link.get("href", "")):
        hint = "publisher"
    if hint in (None, "title", "other") or (hint not in _SHAPES and (not cell.is_whole or _has_label(cell.text))):
        return
    parts = _SEPARATOR.split(cell.text)
    is_packed = len(parts) > 1 and any(map(shapes.is_plain_value, parts))
    if hint in _SHAPES or not is_packed:
        bare = hint in _SHAPES and not _SHAPES[hint][0].search(cell.text)
        yield from _fitted(hint, cell, cell.text, NAMED - 0.8 * bare + 0.01 * cell.is_line, cell.slot)


def _shaped(cell: Cell, hint: str | None) -> Iterator[Clue]:
    text = cell.text
    if shapes.has_digit(text):
        yield from _numeric(cell, hint)
    if hint in ("title", "subtitle", "description"):
        return
    for part in _SEPARATOR.split(text.replace(", ", " | ")) if shapes.FORMAT.search(text) else ():
        if FORMAT.fullmatch(part) and shapes.FORMAT.search(part):
            yield Clue("format", cell, part, LIKELY, cell.slot)
    is_long = len(text.encode(errors="replace")) > 90
    if is_long and cell.is_line and cell.is_whole and hint is None and not _SEPARATOR.search(text):
        yield Clue("description", cell, text, LIKELY, cell.slot)


def _numeric(cell: Cell, hint: str | None) -> Iterator[Clue]:
    text = cell.text
    for isbn in shapes.isbns_in(text)[:1]:
        yield Clue("isbn", cell, isbn, SHAPED + 0.5 * (len(isbn.replace("-", "")) == 13), cell.slot)
    if hint in ("title", "subtitle", "description"):
        return
    for rank, price in enumerate(shapes.PRICE.finditer(text)):
        if not _NOT_A_PRICE_BEFORE.search(text[: price.start()]):
            weight = SHAPED - (hint == "other") + 0.2 * (cell.inside("b", "strong", "em", "ins") is not None)
            yield Clue(_price_field(cell, price[0]), cell, price[0], weight, (*cell.slot, rank))
    for field, shape, weight in (
        ("published", shapes.DATE, SHAPED),
        ("published", shapes.LONE_YEAR, LIKELY),
        ("pages", shapes.PAGES, SHAPED),
    ):
        if (found := shape.search(text)) and (len(text) < 100 or _SEPARATOR.search(text)):
            yield Clue(field, cell, found[0], weight, cell.slot)


def _credited(cell: Cell, hint: str | None) -> Iterator[Clue]:
    if hint == "description" or _LABEL.match(cell.text):
        return
    for by in _BY.finditer(cell.text):
        if _OF_A_PART.search(cell.text, 0, by.start()):
            continue
        verb, rest = (by[1] or "").lower(), cell.text[by.end() :]
        field = "publisher" if cell.text.startswith("Published") else _ROLE_OF_VERB.get(verb, "author")
        name = _END_OF_CREDIT.split(rest)[0]
        if verb == "edited":
            yield from _fitted("editor", cell, name, NAMED, ("by", "editor"))
        elif (not verb or verb in _ROLE_OF_VERB) and (
            field == "publisher" or not (by.start() or by[2]) or name_likeness(name)
        ):
            yield from _fitted(field, cell, name, NAMED - 0.2, ("by", field))
    if house := _AT_PUBLISHER.search(cell.text):
        yield from _fitted("publisher", cell, house[1], NAMED - 0.2, ("by", "publisher"))
    credited = [part for part in _SEPARATOR.split(cell.text) if len(part) < 80 and shapes.CREDIT.search(part)]
    if bracketed := next((part for part in _BRACKETED.findall(cell.text) if shapes.CREDIT.search(part)), None):
        yield Clue("author", cell, bracketed, NAMED + 0.1, cell.slot)
    elif credited and cell.is_whole and "。" not in cell.text:
        start, end = cell.text.index(credited[0]), cell.text.rindex(credited[-1]) + len(credited[-1])
        yield Clue("author", cell, cell.text[start:end], NAMED + 0.1, cell.slot)


def _packed(cell: Cell, hint: str | None, title: str) -> Iterator[Clue]:
    """Names known by their looks, or by their place in a line such as `author / publisher / date / price`."""
    if hint not in (None, "title", "subtitle", "author", "publisher", "published") or _has_label(cell.text):
        return
    parts = [
        part
        for piece in (_PARTS if shapes.YEAR.search(cell.text) else _SEPARATOR).split(cell.text)
        if (part := (piece or "").strip(" ,./"))
    ]
    parts = [part.removesuffix(" (").removesuffix("（") for part in parts if any(map(str.isalnum, part))]
    parts = [inner for part in parts if part != title for inner in _unbracketed(part)]
    facts = [at for at, part in enumerate(parts) if shapes.is_plain_value(part) or shapes.YEAR.fullmatch(part)]
    names = [part for part in parts[: facts[0] if facts else None] if len(part) < 80 and not shapes.FORMAT.search(part)]
    if not names:
        return
    dated = bool(facts) and len(names) > 1 and bool(shapes.YEAR.search(parts[facts[0]]))
    house = next((name for name in reversed(names) if PUBLISHER.search(name)), None)
    column = (*cell.slot, "packed")
    is_heading = hint in ("title", "subtitle")
    if not is_heading and not _BY.search(house or names[-1]):
        is_cited = re.search(rf"{re.escape(names[-1])}, [\d./]*[12]\d{{3}}\b", cell.text) and not name_likeness(
            names[-1]
        )
        weight = 1.4 * LIKELY if house else LIKELY * bool(dated or is_cited)
        yield Clue("publisher", cell, house or names[-1], weight, column)
    if names[0] != house:
        placed = len(names) > 1 and bool(dated or house)
        weight = 1.6 if placed else name_likeness(names[0]) * (0.75 if is_heading else 1)
        yield Clue("author", cell, names[0], LIKELY * weight, column)
    if dated and len(facts) > 1 and re.fullmatch(r"\d+\.\d\d?", parts[-1]):
        yield Clue("price", cell, parts[-1], LIKELY, (*cell.slot, 0))


def _unbracketed(part: str) -> tuple[str, ...]:
    """`Ada Quill (Tern Press)` is two names, and `Ada Quill (Editor)` one."""
    found = _IN_BRACKETS.fullmatch(part)
    return found.groups() if found and parse_role(found[2]) == "contributor" else (part,)
