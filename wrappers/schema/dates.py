"""Publication dates, as precise as they were written and no more."""

import calendar
import re
from collections.abc import Iterable
from functools import lru_cache

from wrappers.schema.date_words import MONTHS, in_digits, read_foreign_date
from wrappers.schema.text import clean, narrow

UNKNOWN_DAY_ORDER = "the order of day and month is unknown, so only the year is kept"

_LONGEST_DATE = 200
_YEAR = r"(?<!\d)(?<!^-)(?P<year>1\d{3}|2[01]\d\d)(?!\d)"
_MONTH_NAME = rf"(?<![^\W\d])(?P<month>{'|'.join(MONTHS)})(?![^\W\d])\.?"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        rf"{_YEAR} ?[年년] ?(?:(?P<month>\d\d?) ?(?:[月월]|$) ?(?:(?P<day>\d\d?) ?(?:[日일号號]|$))?)?",
        rf"{_YEAR} ?(?:[-/.,] ?| )(?P<month>\d\d?)(?![\d:])(?: ?(?:[-/.] ?| )(?P<day>\d\d?)(?![\d:]))?",
        r"(?<!\d)(?P<year>1[5-9]\d\d|2[01]\d\d)(?P<month>[01]\d)(?:(?P<day>[0-3]\d)(?:\d{4}|\d{6})?)?(?!\d)",
        rf"{_DAY}[-/. ]{{0,2}}(?:of |de )?{_MONTH_NAME}[-/, ]{{0,3}}(?:de )?{_YEAR}",
        rf"{_MONTH_NAME}[-/ ]?{_DAY}(?: \d\d:\d\d:\d\d(?: [a-z]{{3,4}}| [-+]\d{{4}})?)?[-/,. ]{{1,3}}{_YEAR}",
        rf"{_MONTH_NAME}[-/, ]{{0,3}}(?:of |de )?{_YEAR}",
        rf"{_YEAR}[-/, ]{{1,2}}{_MONTH_NAME}(?:[-/ ]{_DAY}(?![\d:]))?",
        rf"(?<![\d/.-])(?P<month>\d\d?) ?[-/.] ?{_YEAR}",
    )
]
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(1\d{3}|2[01]\d\d|\d\d)(?![\d/]|[.-]\d)")
_ISO = re.compile(rf"{_YEAR}-(\d\d)-(\d\d)(?!\d)")
_YEAR_ALONE = re.compile(_YEAR)
_WORD = re.compile(r"[^\W\d]{3,}")
_WORDS_THAT_NAME_NO_MONTH = frozenset(
    {"spring", "summer", "autumn", "fall", "winter", "early", "late", "circa", "copyright", "published", "coming"}
)


def parse_date(text: str, day_first: bool | None = None) -> str | None:
    """`2025`, `2025-03` or `2025-03-14`. Of several dates, the first."""
    return read_date(text, day_first)[0]


@lru_cache(maxsize=8192)
def read_date(text: str, day_first: bool | None = None) -> tuple[str | None, str | None]:
    """The date, and the reason why all or part of the text could not be read."""
    text = _plain(text)
    if iso := _ISO.match(text):
        return _checked(int(iso[1]), int(iso[2]), int(iso[3]))
    year_last = _YEAR_LAST.search(text)
    found = [match for spelling in _SPELLINGS if (match := spelling.search(text))]
    first = min(found, key=re.Match.start, default=None)
    if year_last and (first is None or year_last.start() <= first.start()):
        return _read_year_last(year_last, day_first)
    if first:
        month, day = first["month"] or "0", first.groupdict().get("day") or "0"
        if first.re is _SPELLINGS[1] and int(month) == (int(first["year"]) + 1) % 100 > 12:
            return first["year"], None  # a span of years, such as 2024-25
        return _checked(int(first["year"]), MONTHS.get(month) or int(month), int(day))
    if year := _YEAR_ALONE.search(text):
        may_name_month = not _WORDS_THAT_NAME_NO_MONTH.issuperset(_WORD.findall(text))
        return (may_name_month and read_foreign_date(text, int(year[0]))) or str(int(year[0])), None
    return None, "not a date with a year"


def settle_day_order(values: Iterable[str]) -> bool | None:
    """Whether the dates of one file or site put the day first. None if none shows it, or they disagree."""
    orders = set()
    for value in values:
        if match := _YEAR_LAST.search(_plain(value)):
            first, second = int(match[1]), int(match[3])
            if 1 <= min(first, second) <= 12 < max(first, second) <= 31:
                orders.add(first > second)
    return orders.pop() if len(orders) == 1 else None


def _plain(text: str) -> str:
    text = clean(text[:_LONGEST_DATE])
    return (text if text.isascii() else in_digits(narrow(text).replace("–", "-"))).lower()


def _read_year_last(match: re.Match[str], day_first: bool | None) -> tuple[str | None, str | None]:
    first, second, year = int(match[1]), int(match[3]), int(match[4])
    if year < 100:
        # 25.03.14 puts the year first in East Asia and last in Europe.
        if day_first is None and not first <= 12 < second:
            return None, "the year has two digits and its place is unknown"
        year += 2000 if year < 50 else 1900
    if max(first, second) > 12 or first == second:
        day_first = first > second
    if day_first is None:
        return str(year), UNKNOWN_DAY_ORDER
    return _checked(year, second, first) if day_first else _checked(year, first, second)


def _checked(year: int, month: int, day: int) -> tuple[str | None, str | None]:
    """Zero stands for a part that was not given."""
    if not month:
        return str(year), None
    if month > 12 or day > calendar.monthrange(year, month)[1]:
        return None, "the calendar has no such date"
    return f"{year}-{month:02}-{day:02}" if day else f"{year}-{month:02}", None
