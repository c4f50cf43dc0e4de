"""A listing reduced to what matching looks at."""

import re
from functools import lru_cache
from typing import NamedTuple

from mediator.merge.names import Name, read_name
from wrappers.schema.formats import FORMATS
from wrappers.schema.publishers import parse_publisher
from wrappers.schema.text import fold
from wrappers.schema.titles import parse_edition, parse_title
from wrappers.schema.titles.marks import HAN
from wrappers.schema.types import Listing, Price

_PEOPLE_COMPARED = 8
_TELLING = 7  # characters that a cut title must exceed to say which book it is
_BREAK = re.compile(rf":|[,;] or\b|[—―]+|--| [-–/] |(?<=[{HAN}])(?: +| ?/ ?)(?=[{HAN}])")
_DOT = re.compile("[·・]")
_WORD = re.compile(r"[^\W_]+(?:\+\+|[+#](?!\w))?")
_FILLER = re.compile(r"^(?:the|an?) (?=\w)|\band\b|['’]")
_GENRE = re.compile(
    r"(?:an? [\w .'-]{0,40})?(?:novel|memoir|thriller|mystery|biography)|stories|poems|essays|.* edition"
)
# A version that differs in dress, not in text.
_DRESS = re.compile(
    r"anniversary|deluxe|reprint|classic|collector|special|gift|illustrated|library"
    r"|纪念|典藏|珍藏|[精平]装|新版|插图|\d{4}"
)
# A printing with an ISBN of its own, sold beside the ordinary one.
_SPECIAL = re.compile(r"exclusive|\bsigned|tie-?in|large (?:print|type)|book club edition", re.IGNORECASE)
_COMPANION = re.compile(
    r"workbook|study guide|(?:solutions?|lab|laboratory) manual|answer key"
    r"|(?:teacher|instructor)['’]?s? (?:edition|guide|manual|book)|习题|题解|练习册|学习[指辅]导|教师用书"
)
_VERSION = re.compile(r".*(?:edition|version|版)")
_CODE = re.compile(r"\d+|[a-z]+[+#]+|(?<![a-z])[b-z](?![a-z])")


class Wording(NamedTuple):
    main: str
    rest: tuple[str, ...]  # the phrases after the main title
    codes: frozenset[str]  # such as 3, c and c++, which no likeness of spelling may pass over
    is_cut: bool
    unlabelled: str  # the main title less a series name that a middle dot sets off

    @property
    def whole(self) -> str:
        return "".join((self.main, *self.rest))


class Profile(NamedTuple):
    title: Wording
    edition: int | str | None
    volume: int | str | None
    is_set: bool
    place_in_series: int | None
    is_special: bool
    is_companion: bool  # to another book of the same name
    versions: frozenset[str]  # such as `Teacher's Edition` or `Java版`
    notes: frozenset[str]
    authors: tuple[Name, ...]
    translators: tuple[Name, ...]
    publisher: str | None
    published: str | None
    pages: int | None
    list_price: Price | None
    price: Price | None
    format: str | None
    language: str | None


def profile_of(listing: Listing) -> Profile:
    title = parse_title(f"{listing.title}: {listing.subtitle}" if listing.subtitle else listing.title)
    imprint = parse_publisher(listing.publisher) if listing.publisher else None
    # A name damaged in decoding would only seem to be someone else's.
    people = [person for person in listing.contributors[:_PEOPLE_COMPARED] if "\ufffd" not in person.name]
    authors = tuple(read_name(person.name) for person in people if person.role not in ("translator", "narrator"))
    edition = title.edition or (listing.edition and parse_edition(listing.edition)) or (imprint and imprint.edition)
    notes, versions = _notes(title.notes)
    printing = [*title.notes, listing.edition, imprint.note if imprint else None]
    return Profile(
        title=_wording(title.name, authors[0].surname if authors else ""),
        edition=edition or None,
        volume=title.volume,
        is_set=title.set_of is not None and title.volume is None,
        place_in_series=title.place_in_series,
        is_special=any(map(_SPECIAL.search, filter(None, printing))),
        is_companion=_is_companion(title.shown),
        versions=versions,
        notes=notes,
        authors=authors,
        translators=tuple(read_name(person.name) for person in people if person.role == "translator"),
        publisher=imprint.key if imprint else None,
        published=listing.published or (imprint.published if imprint else None),
        pages=listing.pages,
        list_price=listing.list_price,
        price=listing.price,
        format=listing.format if listing.format in FORMATS else title.format,
        language=listing.language,
    )


@lru_cache(maxsize=16384)
def text_key(text: str) -> str:
    """The text less its case, spaces, punctuation and first article."""
    return "".join(_WORD.findall(_FILLER.sub("", fold(text).strip())))


def month_number(date: str) -> int:
    return 12 * int(date[:4]) + int(date[5:7])


@lru_cache(maxsize=4096)
def _notes(bracketed: tuple[str, ...]) -> tuple[frozenset[str], frozenset[str]]:
    """The keys of those that bear on the text, and of the versions among them."""
    notes = [note for note in map(fold, bracketed) if not (_DRESS.search(note) or _SPECIAL.search(note))]
    return frozenset(map(text_key, notes)), frozenset(map(text_key, filter(_VERSION.fullmatch, notes)))


@lru_cache(maxsize=16384)
def _is_companion(title: str) -> bool:
    return bool(_COMPANION.search(fold(title)))


@lru_cache(maxsize=16384)
def _wording(name: str, author: str) -> Wording:
    folded = fold(name)
    first, *later = [phrase.strip() for phrase in _BREAK.split(folded) if text_key(phrase)] or [folded]
    phrases = [first, *(phrase for phrase in later if not _GENRE.fullmatch(phrase))]
    # Shops put a well-known author's name before the title.
    if len(phrases) > 1 and author and author in first and len(first) <= len(author) + 3:
        del phrases[0]
    main, *rest = map(text_key, phrases)
    codes = frozenset(_CODE.findall(_FILLER.sub("", " ".join(phrases))))
    is_cut = folded.endswith("...") and len(main) > _TELLING
    return Wording(main or folded, tuple(rest), codes, is_cut, text_key(_DOT.split(phrases[0], maxsplit=1)[-1]))
