"""What a site's earlier crawls stored, as verification and repair ask for it."""

import re
from collections.abc import Sequence
from functools import cached_property
from html import unescape
from itertools import takewhile

from mediator.store import entries, runs
from mediator.store.database import Database
from mediator.verify.findings import Part
from mediator.verify.habits import Habits
from mediator.verify.pages import Known, likeliest
from wrappers.extract.page import Page
from wrappers.learn.kinds import letters
from wrappers.schema.records import first_text
from wrappers.walk.entries import Entry

_FOR_HABITS = 300
_SOUGHT_ON_PAGES = 5000
_NAMESAKES = 10
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")  # as in JSON
_TELLING_TITLE = 6  # bytes: two Chinese characters, or a word that is not in every text


class History:
    def __init__(self, db: Database, site: str) -> None:
        self._db = db
        self._site = site
        self.exists = entries.any_trusted(db, site)

    @cached_property
    def habits(self) -> dict[Part, Habits]:
        recent = list(entries.recent(self._db, self._site, _FOR_HABITS))
        parts: tuple[Part, ...] = ("list", "detail")
        return {part: Habits(known.values[part] for known in recent if known.values[part]) for part in parts}

    @cached_property
    def page_sizes(self) -> list[tuple[int, ...]]:
        """Of the good runs since the config last changed, newest first."""
        good = [run for run in runs.recent(self._db, self._site) if run.outcome == "ok"]
        return [run.page_sizes for run in takewhile(lambda run: run.config == good[0].config, good)]

    @cached_property
    def books(self) -> list[Known]:
        return list(entries.recent(self._db, self._site, _SOUGHT_ON_PAGES))

    def known(self, entry: Entry) -> Known | None:
        return likeliest(entry, entries.resembling(self._db, self._site, entry, _NAMESAKES))

    def shown_on(self, pages: Sequence[Page]) -> dict[str, Known]:
        """By title, the known books whose titles stand on these pages."""
        text = letters(" ".join(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), unescape(p.text)) for p in pages))
        titles = ((letters(first_text(known.listed, "title")), known) for known in reversed(self.books))
        return {title: known for title, known in titles if len(title.encode()) >= _TELLING_TITLE and title in text}
