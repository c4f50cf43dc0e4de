"""Titles as sites write them: the name, its marks of edition and volume, and what was added to sell it."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from wrappers.schema.formats import parse_format
from wrappers.schema.titles.advertising import is_advertising, without_sales_talk
from wrappers.schema.titles.marks import take_edition, take_set, take_volume
from wrappers.schema.titles.numbers import CARDINAL, ORDINAL, read_number

_Mark = TypeVar("_Mark")

_LONGEST_TITLE = 500
_BRACKETED = re.compile(r" ?[(（\[【]((?:[^()（）\[\]【】]|[(（][^()（）]*[)）])*)(?:[)）\]】]|$)")
_ARTICLE_LAST = re.compile(r"(.+), (The|An?)", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_LOOSE_PUNCTUATION = re.compile(r"[ ,，]+(?=[:：,])|(?<=[:：])[ ,]*[:：]")
_FORMAT_ALONE = re.compile(
    r"(?:hard|paper|soft) ?(?:back|cover)|mass market paperback|e-?book|audio ?(?:book|cd)|kindle edition|epub|pdf"
    r"|[精平][装裝][版本]?|[电電]子[书書版]|有[声聲][书書]",
    re.IGNORECASE,
)
_PLACE_IN_SERIES = re.compile(rf"(?<=\w)[ ,]+(?:#|book |no\. ?|volume |vol\.? )({CARDINAL})$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Title:
    shown: str  # without advertising, but with all that tells one book from another
    name: str  # without brackets and marks
    edition: int | str | None = None
    volume: int | str | None = None
    set_of: int | None = None  # 0 for a set of unknown size
    place_in_series: int | None = None
    format: str | None = None
    notes: tuple[str, ...] = ()  # what else stood in brackets


@lru_cache(maxsize=16384)
def parse_title(text: str) -> Title:
    if len(text) > _LONGEST_TITLE:
        return Title(text, text[:_LONGEST_TITLE])
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    shown = _BRACKETED.sub(_unless_advertising, without_sales_talk(text)).strip() or text
    if turned := _ARTICLE_LAST.fullmatch(shown):
        shown = f"{turned[2]} {turned[1]}"
    pieces = _BRACKETED.split(shown)
    name, edition = take_edition(" ".join(pieces[::2]).strip())
    name, set_of = take_set(name)
    name, volume = take_volume(name.strip(" ,"), bracketed=False)
    place, notes = None, []
    for note in pieces[1::2]:
        if in_series := _PLACE_IN_SERIES.search(note):
            place = read_number(in_series[1])
            continue
        note, its_edition = take_edition(note.strip())
        note, its_set = take_set(note)
        note, its_volume = take_volume(_tidy(note), bracketed=True)
        edition, set_of, volume = edition or its_edition, _either(set_of, its_set), _either(volume, its_volume)
        notes.append(_tidy(note))
    formats = (parse_format(note) for note in _BRACKETED.findall(text) if _FORMAT_ALONE.fullmatch(note))
    return Title(
        shown=shown,
        name=_tidy(name) or shown,
        edition=edition,
        volume=volume,
        set_of=set_of,
        place_in_series=place,
        format=next(formats, None),
        notes=tuple(filter(None, notes)),
    )


def parse_edition(text: str) -> int | str | None:
    """A number or `revised`, from a field that holds nothing but the edition."""
    text = text[:_LONGEST_TITLE].strip(" .")
    if re.fullmatch(rf"\d\d?|{ORDINAL}", text, re.IGNORECASE):
        return read_number(text)
    return take_edition(text)[1] or take_edition(text.partition(",")[0])[1]


def _unless_advertising(bracketed: re.Match[str]) -> str:
    """Of an advertisement, only the clauses that name an edition, a volume or a set stay."""
    note = bracketed[1].strip()
    if _FORMAT_ALONE.fullmatch(note):
        return ""
    if not is_advertising(note):
        return bracketed[0]
    marks = [clause for clause in re.split(r"[，,；;。！! ]", note) if _is_mark(clause)]
    return bracketed[0].replace(bracketed[1], "，".join(marks)) if marks else ""


def _is_mark(clause: str) -> bool:
    rest = take_set(take_edition(clause)[0])[0]
    return len(clause) > 1 and not clause.isascii() and not take_volume(rest, bracketed=False)[0]


def _either(first: _Mark | None, second: _Mark | None) -> _Mark | None:
    return second if first is None else first


def _tidy(text: str) -> str:
    return _LOOSE_PUNCTUATION.sub("", " ".join(text.split())).strip(" ,，:：;-–—·/")
