"""What speaks for and against two listings being one book, or one work.

Points are rough log odds: a fact earns more the less often two different books share it by chance, and costs more
the less often two sites disagree on it for one book.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz

from mediator.merge.names import share_a_person
from mediator.merge.profiles import Profile, Wording, month_number
from wrappers.schema.contributors.names import EAST_ASIAN
from wrappers.schema.types import Price

ENOUGH = 8  # a title and its author, with nothing against them
DOUBTFUL = 5
_NEVER = -100
_TRADE_WORDS = frozenset({"books", "book", "press", "publishing", "publishers", "publications", "group", "university"})


class Clue(NamedTuple):
    text: str
    points: int
    other_work: bool = False
    # The books of a series share an author, a date, a price and a length, so no sum of those outweighs such a clue.
    siblings: bool = False


@dataclass(frozen=True, slots=True)
class Likeness:
    clues: tuple[Clue, ...]
    points: int
    same_work: bool
    other_work: bool
    siblings: bool

    @property
    def rules_out(self) -> bool:
        return self.points < _NEVER / 2

    @property
    def has_objection(self) -> bool:
        return any(clue.points < 0 for clue in self.clues)


def compare(one: Profile, other: Profile) -> Likeness | None:
    """None for titles that have nothing to do with each other."""
    title = _titles(one.title, other.title)
    if title is None:
        return None
    text = (title, *_marks(one, other), *_people(one, other))
    clues = (*text, *_publishers(one, other), *_dates(one, other), *_objects(one, other), *_prices(one, other))
    other_work = any(clue.other_work for clue in clues)
    # Where no author can be compared, the publisher and the date must vouch for the title.
    vouched = _AUTHOR in clues or (_PUBLISHER in clues and any(clue in clues for clue in (_DAY, _MONTH)))
    named = title is _TITLE or (title is _MAIN_TITLE and _LENGTH not in clues)
    points, siblings = sum(clue.points for clue in clues), any(clue.siblings for clue in text)
    same_work = named and vouched and not other_work
    return Likeness(clues, min(points, ENOUGH - 1) if siblings else points, same_work, other_work, siblings)


_TITLE = Clue("same title", 5)
_MAIN_TITLE = Clue("same title but for a subtitle", 4)
_AUTHOR = Clue("same author", 3)
_PUBLISHER = Clue("same publisher", 2)
_IMPRINTS = Clue("different publishers or imprints", -2)
_DAY = Clue("published the same day", 4)
_MONTH = Clue("published the same month", 3)
_LIST_PRICE = Clue("same list price", 2)
_LENGTH = Clue("very different lengths", -4)
_VOLUMES = (
    Clue("different volumes", _NEVER, other_work=True),
    Clue("only one names a volume", -10, other_work=True, siblings=True),
)
_EDITIONS = Clue("different editions", _NEVER, other_work=True), Clue("only one names an edition", -4, other_work=True)


def _titles(one: Wording, other: Wording) -> Clue | None:
    if one.whole == other.whole:
        return _TITLE
    if one.main == other.main:
        if not (one.rest and other.rest):
            return _MAIN_TITLE
        shorter, longer = sorted(("".join(one.rest), "".join(other.rest)), key=len)
        if one.codes == other.codes and (shorter in longer or fuzz.ratio(shorter, longer) >= 90):
            return Clue("same title, with its subtitle worded differently", 3)
        return Clue("different subtitles", -6, other_work=True, siblings=True)
    if one.main in other.rest or other.main in one.rest:
        return Clue("one title is the other's subtitle", 0)
    if one.main == other.unlabelled or other.main == one.unlabelled:
        return Clue("same title but for a label before it", 0)
    if any(cut.is_cut and whole.whole.startswith(cut.whole) for cut, whole in ((one, other), (other, one))):
        return Clue("one title is cut short", 2)
    shorter, longer = sorted((one.whole, other.whole), key=len)
    if one.codes == other.codes and ((len(shorter) > 1 and shorter in longer) or fuzz.ratio(shorter, longer) >= 85):
        return Clue("titles that are only alike", -2, siblings=True)
    return None


def _marks(one: Profile, other: Profile) -> Iterator[Clue]:
    if one.is_set != other.is_set:
        is_volume = one.volume is not None or other.volume is not None
        yield Clue("only one is a set", _NEVER if is_volume else -7, other_work=True)
    # `Saga, Book Two` and `(Saga #2)` say the same.
    if (one.volume or one.place_in_series) != (other.volume or other.place_in_series):
        yield from _numbered(one.volume, other.volume, *_VOLUMES)
    yield from _numbered(one.edition, other.edition, *_EDITIONS)
    if one.place_in_series and other.place_in_series and one.place_in_series != other.place_in_series:
        yield Clue("different numbers in a series", -8, other_work=True, siblings=True)
    if one.is_companion != other.is_companion:
        yield Clue("only one is a workbook or guide", -4, other_work=True, siblings=True)
    if one.versions and other.versions and one.versions.isdisjoint(other.versions):
        yield Clue("different versions", _NEVER, other_work=True)
    elif bool(one.versions) != bool(other.versions):
        yield Clue("only one is a special version", -2)
    elif one.notes and other.notes and one.notes.isdisjoint(other.notes):
        yield Clue("different notes in brackets", -3)
    if one.language and other.language and one.language != other.language:
        yield Clue("different languages", -3)


def _numbered(one: int | str | None, other: int | str | None, different: Clue, unsaid: Clue) -> Iterator[Clue]:
    """A first edition or volume is seldom called so."""
    if one == other:
        return
    if one is not None and other is not None and "revised" not in (one, other):
        yield different
    elif {one, other} != {None, 1}:
        yield unsaid


def _people(one: Profile, other: Profile) -> Iterator[Clue]:
    authors = share_a_person(one.authors, other.authors)
    if authors is False:
        # Some sites credit a translator as the author.
        crossed = share_a_person(one.authors, other.translators) or share_a_person(one.translators, other.authors)
        authors = None if crossed else False
    if authors is not None:
        yield _AUTHOR if authors else Clue("different authors", -6, other_work=True)
    translators = share_a_person(one.translators, other.translators)
    if translators is not None:
        yield Clue("same translator", 1) if translators else Clue("different translators", -8, other_work=True)


def _publishers(one: Profile, other: Profile) -> Iterator[Clue]:
    if not (one.publisher and other.publisher):
        return
    names = one.publisher, other.publisher
    in_characters = [bool(EAST_ASIAN.search(name)) for name in names]
    if all(in_characters):
        shorter, longer = sorted((name.replace(" ", "").removesuffix("社") for name in names), key=len)
        if shorter in longer:
            yield _PUBLISHER
        else:
            yield _IMPRINTS if _launched_alike(one, other) else Clue("different publishers", -7)
    elif not any(in_characters):
        first, second = (set(name.split()) - _TRADE_WORDS or {name} for name in names)
        # In the Western trade one site names the imprint and another its parent, so a difference says little.
        yield _PUBLISHER if first & second else _IMPRINTS


def _launched_alike(one: Profile, other: Profile) -> bool:
    """Two houses seldom bring out one title in the same month at the same price; a house and its imprint do."""
    return not {_DAY, _MONTH}.isdisjoint(_dates(one, other)) and _LIST_PRICE in _prices(one, other)


def _dates(one: Profile, other: Profile) -> Iterator[Clue]:
    if not (one.published and other.published):
        return
    dates = one.published, other.published
    if min(map(len, dates)) < len("2025-03"):
        same_year = dates[0][:4] == dates[1][:4]
        yield Clue("published the same year", 1) if same_year else Clue("published in different years", -3)
        return
    first, second = (month_number(date) for date in dates)
    if first == second:
        # The 1st often stands for an unknown day.
        yield _DAY if dates[0] == dates[1] and dates[0][8:] > "01" else _MONTH
    elif abs(first - second) <= 3:
        yield Clue("published within three months", 1)
    else:
        yield Clue("published at different times", -3 if abs(first - second) <= 24 else -4)


def _objects(one: Profile, other: Profile) -> Iterator[Clue]:
    if one.is_special != other.is_special:
        yield Clue("only one is a special printing", -11)
    if one.format and other.format and one.format != other.format:
        yield Clue("different bindings", -4) if _may_be_mislabelled(one, other) else Clue("different formats", _NEVER)
    if one.pages and other.pages:
        fewer, more = sorted((one.pages, other.pages))
        if fewer == more:
            yield Clue("same number of pages", 2)
        elif more > 1.5 * fewer:
            yield _LENGTH
        elif more > 1.1 * fewer:  # sites differ on whether front matter counts
            yield Clue("different numbers of pages", -2)


def _may_be_mislabelled(one: Profile, other: Profile) -> bool:
    """A publisher does not ask the same for both bindings, and sites disagree on what to call a flexible one."""
    return {one.format, other.format} == {"hardback", "paperback"} and _LIST_PRICE in _prices(one, other)


def _prices(one: Profile, other: Profile) -> Iterator[Clue]:
    """A site that gives one price may mean the list price or its own, which is never higher."""
    first, second = one.list_price or one.price, other.list_price or other.price
    if not (first and second and _comparable(first, second)):
        return
    if first.amount == second.amount:
        yield _LIST_PRICE if one.list_price or other.list_price else Clue("same price", 1)
    elif (one if first.amount < second.amount else other).list_price:
        lower, higher = sorted((first.amount, second.amount))
        yield Clue("different list prices", -2) if 4 * higher < 5 * lower else Clue("very different list prices", -7)


def _comparable(one: Price, other: Price) -> bool:
    return one.currency == other.currency or not (one.currency and other.currency)
