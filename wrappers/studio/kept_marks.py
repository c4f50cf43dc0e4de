"""Marks as a file, with the pages that they were made on: a list of new books will have moved on by the next edit."""

import json
from collections.abc import Sequence

from wrappers.errors import ExtractError
from wrappers.extract.page import Page
from wrappers.learn.kinds import letters
from wrappers.learn.scopes import text_of
from wrappers.studio.draft import MOST_SHEETS, Draft
from wrappers.studio.marks import Mark, Sheet


def marks_json(marks: Sequence[Mark]) -> bytes:
    sheets = list(dict.fromkeys(mark.sheet for mark in marks))[-2 * MOST_SHEETS :]
    pages = [
        {
            "part": sheet.part,
            "url": sheet.page.url,
            "marks": [[m.number, m.path, m.text, m.claim, m.attribute] for m in marks if m.sheet is sheet],
            "html": sheet.page.text,
        }
        for sheet in sheets
    ]
    return json.dumps(pages).encode()


def resumed_marks(kept: bytes, draft: Draft) -> tuple[Mark, ...]:
    """Those that the rules still honour: the config may have been edited or repaired since. A damaged file has none."""
    marks: list[Mark] = []
    try:
        for page in json.loads(kept):
            same = (sheet for sheet in draft.sheets_of(page["part"]) if sheet.page.text == page["html"])
            sheet = next(same, None) or Sheet(Page(page["url"], page["html"]), page["part"])
            rows = draft.preview(sheet).rows
            for number, path, text, claim, attribute in page["marks"]:
                mark = Mark(sheet, number, tuple(path), text, claim, attribute)
                given = {letters(value) for row in rows for value in row.values("/".join(path))}
                is_given = letters(text_of(mark.name, mark.spot)) in given
                if rows and (is_given or claim in ("none", "reject")):
                    marks.append(mark)
    except (ValueError, LookupError, TypeError, AttributeError, ExtractError):
        return ()
    return tuple(marks)
