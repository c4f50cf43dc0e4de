"""One site while it is being worked on: its pages, its rules so far, and the way back."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from wrappers.config.patching import patched
from wrappers.config.types import Detail, Group, Paging, Rules, SiteConfig
from wrappers.extract.page import Page
from wrappers.studio.aiming import next_link_rule
from wrappers.studio.inert import style_addresses
from wrappers.studio.marks import Mark, Part, RefusedError, Sheet
from wrappers.studio.members import NO_FIELDS
from wrappers.studio.preview import Preview, Row, preview
from wrappers.studio.teaching import Lesson
from wrappers.studio.visits import Visits
from wrappers.walk.entries import list_entry

MOST_SHEETS = 6  # of each part
_UNDO_STEPS = 50
_BOOKS_AT_FIRST = 2  # the second shows the learner what varies


@dataclass(frozen=True)
class Step:
    config: SiteConfig
    marks: tuple[Mark, ...] = ()
    lost: tuple[str, ...] = ()  # fields that the step cost, by having to learn them all anew


@dataclass(eq=False)
class Draft:
    visits: Visits
    base_xml: bytes
    base: SiteConfig  # what that XML says
    step: Step
    doubts: list[str] = field(default_factory=list)
    passed_over: str | None = None  # the pasted address, where discovery went on to another page or to data
    sheets: list[Sheet] = field(default_factory=list)
    styles: dict[str, str] = field(default_factory=dict)
    history: deque[Step] = field(default_factory=lambda: deque(maxlen=_UNDO_STEPS))
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)  # to be held for every change
    _books: set[str] = field(default_factory=set)  # the addresses that have been asked for

    @property
    def config(self) -> SiteConfig:
        return self.step.config

    @property
    def xml(self) -> bytes:
        return patched(self.base_xml, self.base, self.config)

    def sheets_of(self, part: Part) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.part == part]

    def rules(self, part: Part) -> Rules:
        """A sheet already is the document that <within> finds."""
        detail = self.config.detail or Detail(Rules(NO_FIELDS))
        return replace(self.config.books.rules if part == "list" else detail.rules, within=())

    def preview(self, sheet: Sheet) -> Preview:
        return preview(self.rules(sheet.part), sheet)

    def gives_books(self, listed: Preview) -> bool:
        """A listing needs a title, which may stand on the book's own page."""
        on_own_page = self.rules("detail").records
        is_elsewhere = not isinstance(on_own_page, Group) or any(rule.name == "title" for rule in on_own_page.fields)
        return any(is_elsewhere or row.values("title") for row in listed.rows)

    def book_address(self, row: Row, sheet: Sheet) -> str | None:
        address = list_entry(row.record, sheet.page, self.config.detail).address
        return address if address and address.startswith(("http:", "https:")) else None

    def mark(self, mark: Mark, adds: bool = False) -> None:
        before = self.preview(mark.sheet).paths
        self._change(mark.sheet.part, lambda lesson, sheets: lesson.with_mark(mark, sheets, adds))
        after = ["/".join(mark.path), *self.preview(mark.sheet).paths, *["link"] * (mark.sheet.part == "detail")]
        self.step = replace(self.step, lost=tuple(path for path in before if path not in after))

    def reject(self, sheet: Sheet, row: Row) -> None:
        self._change("list", lambda lesson, sheets: lesson.without_row(row, sheet, sheets))

    def remove_field(self, part: Part, path: tuple[str, ...]) -> None:
        self._change(part, lambda lesson, sheets: lesson.without_field(path, sheets))

    def clear(self, part: Part) -> None:
        self._change(part, lambda *_: Lesson(Rules(NO_FIELDS)))

    def leave_books_to_reader(self) -> None:
        """An empty <detail/>, which runs the general book-page reader."""
        self._change("detail", lambda *_: Lesson(Rules()))

    def mark_next_link(self, mark: Mark) -> None:
        if mark.sheet.part != "list":
            raise RefusedError("not-the-list")
        paging = Paging(self.config.books.paging.first, size=self.config.books.paging.size, next=next_link_rule(mark))
        config = replace(self.config, books=replace(self.config.books, paging=paging))
        self._advance(Step(config, self.step.marks))

    def undo(self) -> None:
        if self.history:
            self.step = self.history.pop()

    async def add_sheet(self, page: Page, part: Part) -> Sheet:
        sheet = Sheet(page, part)
        addresses = await asyncio.to_thread(lambda: style_addresses(sheet) if sheet.is_clickable else [])
        self.styles |= await self.visits.styles([address for address in addresses if address not in self.styles])
        self.sheets.append(sheet)
        return sheet

    async def following(self, sheet: Sheet) -> Sheet:
        """The list's next page, or the next book's."""
        known = self.sheets_of(sheet.part)
        if sheet is not known[-1]:
            return known[known.index(sheet) + 1]
        if len(known) >= MOST_SHEETS:
            raise RefusedError("many-pages")
        if sheet.part == "detail":
            return await self._next_books(1)
        if (page := await self.visits.list_page(self.config, len(known))) is None:
            raise RefusedError("last-page")
        return await self.add_sheet(page, "list")

    async def first_book(self) -> Sheet:
        return next(iter(self.sheets_of("detail")), None) or await self._next_books(_BOOKS_AT_FIRST)

    async def _next_books(self, count: int) -> Sheet:
        listing = self.sheets[0]
        rows = (await asyncio.to_thread(self.preview, listing)).rows
        addresses = dict.fromkeys(filter(None, (self.book_address(row, listing) for row in rows)))
        unseen = [address for address in addresses if address not in self._books][:count]
        if not unseen:
            raise RefusedError("last-book" if addresses else "no-links")
        self._books.update(unseen)  # one that fails is not tried again, so that the next gets its turn
        pages = await self.visits.book_pages(self.config, unseen)
        first, *_ = [await self.add_sheet(page, "detail") for page in pages]
        return first

    def _change(self, part: Part, change: Callable[[Lesson, list[Sheet]], Lesson]) -> None:
        config, marks = self.config, self.step.marks
        lesson = Lesson(self.rules(part), tuple(mark for mark in marks if mark.sheet.part == part))
        lesson = change(lesson, self.sheets_of(part))
        if part == "list":
            rules = replace(lesson.rules, within=config.books.rules.within)
            config = replace(config, books=replace(config.books, rules=rules))
        else:
            detail = config.detail or self.base.detail or Detail()
            detail = replace(detail, rules=replace(lesson.rules, within=detail.rules.within))
            config = replace(config, detail=None if lesson.rules.records == NO_FIELDS else detail)
        self._advance(Step(config, (*(mark for mark in marks if mark.sheet.part != part), *lesson.marks)))

    def _advance(self, step: Step) -> None:
        try:
            patched(self.base_xml, self.base, step.config)
        except ValueError:  # the rule quotes a control character, which XML cannot hold
            raise RefusedError("no-rule") from None
        self.history.append(self.step)
        self.step = step
