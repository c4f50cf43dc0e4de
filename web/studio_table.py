"""A draft's page as the studio shows it: columns, rows, outlines and the config."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle

from web.studio_words import CREDITS, explained, field_labels, label
from wrappers.config.document import config_text
from wrappers.config.types import Group
from wrappers.errors import FrontlistError
from wrappers.parsing import ListingParser
from wrappers.studio.draft import Draft
from wrappers.studio.marks import Sheet
from wrappers.studio.preview import Preview, Row
from wrappers.xquery.compiler import compile_rules

_HUES = {"title": 0, "author": 1, "price": 2, "published": 3, "cover": 4, "isbn": 5, "subject": 6, "link": 7}
_OTHER_HUES = (8, 9, 10, 11)  # as many as the style sheet has
_LAST = 1000  # addresses say little to a reader
_ALWAYS = {"list": ("title",), "detail": ()}


@dataclass(frozen=True, slots=True)
class Column:
    path: str
    filled: int
    hue: int

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def label(self) -> str:
        return label(self.path)


@dataclass(frozen=True, slots=True)
class Line:
    row: Row
    puzzling: set[str]  # the fields whose values would be kept as written, not being understood

    @property
    def outlines(self) -> list[tuple[str, int, str | None]]:
        return [(outline.path, outline.number, outline.text) for outline in self.row.outlines]

    def number_of(self, path: str) -> int | None:
        return next((outline.number for outline in self.row.outlines if outline.path == path), None)


@dataclass(frozen=True, slots=True)
class Table:
    columns: list[Column]
    lines: list[Line]
    total: int
    failure: str | None
    from_own_pages: list[str]
    xml: str
    xquery: str | None


def table_of(draft: Draft, sheet: Sheet) -> Table:
    try:
        found, failure = draft.preview(sheet), None
    except FrontlistError as error:
        found, failure = Preview([], 0), explained(error)
    columns = _columns(draft, sheet, found)
    parser = ListingParser(draft.config.conventions)
    parser.observe(row.record for row in found.rows)
    lines = [Line(row, _puzzling(row, parser)) for row in found.rows]
    from_own_pages = [label(path) for path in dict.fromkeys(_paths(draft.rules("detail").records))]
    xquery = None
    with suppress(FrontlistError):  # feeds and JSON have none
        xquery = compile_rules(draft.rules(sheet.part)) if found.rows else None
    return Table(columns, lines, found.total, failure, from_own_pages, config_text(draft.xml).strip(), xquery)


def _columns(draft: Draft, sheet: Sheet, found: Preview) -> list[Column]:
    """A field that finds nothing here keeps its column, so that it can be corrected."""
    given = (path for path in found.paths if path != "contributors/role")
    paths = dict.fromkeys([*_ALWAYS[sheet.part], *_paths(draft.rules(sheet.part).records), *given])
    spare = cycle([*_OTHER_HUES, *(hue for name, hue in reversed(_HUES.items()) if name not in paths)])
    columns = [
        Column(path, sum(bool(row.values(path)) for row in found.rows), _HUES[path] if path in _HUES else next(spare))
        for path in paths
    ]
    order = {name: place for place, name in enumerate(field_labels())}
    order |= {CREDITS: order["author"], "link": _LAST} | ({} if sheet.is_clickable else {"cover": _LAST})
    return sorted(columns, key=lambda column: order.get(column.path, _LAST - 1))


def _paths(rules: object, prefix: str = "") -> list[str]:
    fields = [rule for rule in rules.fields if not rule.name.startswith("_")] if isinstance(rules, Group) else []
    return [path for rule in fields for path in _paths(rule, f"{prefix}{rule.name}/") or [prefix + rule.name]]


def _puzzling(row: Row, parser: ListingParser) -> set[str]:
    listings = parser.parse({"title": ["?"], **row.record}, "studio")
    return {value.field for listing in listings for value in listing.unparsed} - {"link", "cover"}
