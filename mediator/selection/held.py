"""A record of something that the library holds, and whether a book may be that thing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mediator.identity import hashed
from mediator.merge.evidence import compare
from mediator.merge.profiles import Profile, profile_of
from wrappers.imports.cells import cell_value
from wrappers.imports.rows import BadRow
from wrappers.schema.contributors import parse_contributors
from wrappers.schema.isbn import isbn_fault, parse_isbn
from wrappers.schema.types import Bibliographic, Listing

_BETWEEN_ISBNS = re.compile(r"[,;|/\t\n，；、]")
_LONGEST_VALUE = 500


class Held(NamedTuple):
    isbns: tuple[str, ...]
    title: str = ""
    author: str = ""
    edition: str = ""
    flaw: BadRow | None = None  # the part of the record that could not be used


def isbns_in(text: str) -> list[str]:
    """A cell or a line may hold several, and one may be written with spaces."""
    text = cell_value("isbn", text)
    if len(text) <= len("978-0-00-000000-2"):
        return list(filter(None, [parse_isbn(text)]))
    found: list[str | None] = []
    for piece in _BETWEEN_ISBNS.split(text):
        words = [parse_isbn(word) for word in piece.split() if len(word) >= len("0000000000")]
        found += words if any(words) else [parse_isbn(piece)]
    return list(dict.fromkeys(filter(None, found)))


def held_or_fault(place: str, numbers: list[str], title: str, author: str = "", edition: str = "") -> Held | BadRow:
    isbns = tuple(isbn for text in numbers for isbn in isbns_in(text))
    faults = [f"“{numbers[0][:40]}”: {isbn_fault(numbers[0])}"] if numbers and not isbns else []
    if "\ufffd" in title:
        faults.append(f"the title “{title[:40]}” is garbled; say which encoding the file has")
        title = ""
    if not (isbns or title):
        return BadRow(place, "; ".join(faults) or "it has neither an ISBN nor a title")
    flaw = BadRow(place, f"{faults[0]} (the rest of the record is used)") if faults else None
    return Held(isbns, title[:_LONGEST_VALUE], author[:_LONGEST_VALUE], edition[:_LONGEST_VALUE], flaw)


def profile_of_book(book: Bibliographic) -> Profile:
    """Only what makes a text: the library's copy may be any printing of it."""
    facts = Listing(
        source="", title=book.title, subtitle=book.subtitle, contributors=book.contributors, edition=book.edition
    )
    return profile_of(facts)


def profile_of_held(title: str, author: str = "", edition: str = "") -> Profile:
    return profile_of_book(Bibliographic(title=title, contributors=parse_contributors(author), edition=edition))


def title_key(profile: Profile) -> int:
    return hashed(profile.title.main)


def stored_form(held: Held) -> tuple[int, list[str]]:
    return title_key(profile_of_held(held.title)), [held.title, held.author, held.edition, *held.isbns[:1]]


def may_be(book: Bibliographic, profile: Profile, stored: Sequence[str]) -> bool:
    """Where each has an ISBN of its own, a title alone is too little, and the authors must be known to agree."""
    title, author, edition, *isbn = stored
    likeness = compare(profile, profile_of_held(title, author, edition))
    if likeness is None or likeness.other_work:
        return False
    return likeness.same_work or not (isbn and book.isbn)
