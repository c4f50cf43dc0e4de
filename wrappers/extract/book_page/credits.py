"""Who made the book: telling a credit from other text, and sorting people by role."""

import re
from collections.abc import Sequence

from wrappers.extract.book_page.lines import Line
from wrappers.extract.book_page.words import NO_TITLE, is_label
from wrappers.extract.described.values import person
from wrappers.schema.contributors import parse_contributors, parse_role
from wrappers.schema.records import first_text
from wrappers.schema.types import Contributor, RawRecord

CREDITS = ("author", "editor", "translator", "illustrator", "contributors")
_LONGEST_CREDIT, _LONGEST_NAME = 300, 60
_BY = re.compile(r"^(?:written )?by\b[: ]*", re.IGNORECASE)
_AFTER_THE_NAMES = re.compile(
    r"\s*(?:[›»]|\bVisit\b|\bSee (?:all|more)|\+? ?\bFollow\b|\(?\bmore\b\W*$|更多|追蹤|关注|新功能|著者プロフィール).*"
)
_NO_NAME = re.compile(
    r"[。!?！？@©]|\d{3}|\b(?:about|bio|biography|is|was|has|this|our|your|you|all|view|read|more|profile)\b"
    r"|[简簡]介|介[绍紹]|紹介|소개",
    re.IGNORECASE,
)


def credit_in(text: str) -> str:
    """The names with their roles, or nothing if the text is something else."""
    text = _AFTER_THE_NAMES.sub("", _BY.sub("", text)).strip(" ,;")
    if not 1 < len(text) <= _LONGEST_CREDIT or NO_TITLE.fullmatch(text[:60]) or is_label(text):
        return ""
    people = parse_contributors(text)
    is_names = all(len(one.name) <= _LONGEST_NAME and not _NO_NAME.search(one.name) for one in people)
    return text if people and is_names and not (text.islower() and text.isascii() and text.count(" ") > 2) else ""


def by_role(record: RawRecord, lines: Sequence[Line]) -> RawRecord:
    """The record with each person under the field of their role, wherever that loses nothing."""
    sorted_out: RawRecord = {name: values for name, values in record.items() if name not in CREDITS}
    for field in CREDITS:
        for value in record.get(field, ()):
            for name, entry in _entries(field, value, lines):
                if entry not in sorted_out.setdefault(name, []):
                    sorted_out[name].append(entry)
    return sorted_out


def _entries(field: str, value: str | RawRecord, lines: Sequence[Line]) -> list[tuple[str, str | RawRecord]]:
    if isinstance(value, dict):
        name = first_text(value, "name")
        return [_entry(Contributor(name, _shown_role(name, lines) or first_text(value, "role")))]
    people = parse_contributors(value, field if field != "contributors" else "author")
    return list(map(_entry, people)) if len({one.role for one in people}) > 1 else [(field, value)]


def _entry(one: Contributor) -> tuple[str, str | RawRecord]:
    if one.role in CREDITS and [read.role for read in parse_contributors(one.name, one.role)] == [one.role]:
        return one.role, one.name
    return "contributors", person(one.name, one.role)


def _shown_role(name: str, lines: Sequence[Line]) -> str:
    """Metadata calls everyone an author, where the page says `Ada Quill (Translator)`."""
    shown = (
        re.match(r" ?\((\w{2,15})\)", line.text.partition(name)[2]) for line in lines if name and name in line.text
    )
    return next((role for found in shown if found and (role := parse_role(found[1])) != "contributor"), "")
