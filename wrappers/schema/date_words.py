"""The words in dates: month names, eras and Chinese numerals."""

import re
from datetime import datetime

_MONTH_NAMES = (
    "january jan januar janvier enero janeiro gennaio januari",
    "february feb februar février febrero fevereiro febbraio februari",
    "march mar märz mars marzo março maart",
    "april apr avril abril aprile",
    "may mai mayo maio maggio mei",
    "june jun juni juin junio junho giugno",
    "july jul juli juillet julio julho luglio",
    "august aug août agosto augustus",
    "september sept sep septembre septiembre setembro settembre",
    "october oct oktober octobre octubre outubro ottobre",
    "november nov novembre noviembre novembro",
    "december dec dezember décembre diciembre dezembro dicembre",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_YEAR_BEFORE_ERA = {
    "民国": 1911,
    "民國": 1911,
    "民": 1911,
    "明治": 1867,
    "大正": 1911,
    "昭和": 1925,
    "平成": 1988,
    "令和": 2018,
}
_ERA_YEAR = re.compile(rf"(?<!人)({'|'.join(_YEAR_BEFORE_ERA)}) ?(\d{{1,3}}|元)(?!\d)")
_NUMERALS = re.compile(r"[〇○零一二三四五六七八九十]{1,4}(?=[年月日])")
_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
_RELATIVE = re.compile(r"\b(?:ago|today|yesterday|tomorrow|next|last|now)\b")
_LONGEST_FOREIGN_DATE = 40
# Naming the languages spares loading two hundred of them for each text that is no date.
_LANGUAGES = "ru uk pl cs sk hu ro tr el fi sv da nb nl de fr es pt it ca id vi he ar hi"


def in_digits(text: str) -> str:
    """`二〇二五年三月` as `2025年3月`, and `令和7年` as `2025年`."""
    return _ERA_YEAR.sub(_common_era_year, _NUMERALS.sub(_number, text))


def read_foreign_date(text: str, year: int) -> str | None:
    """A date in that year, with a month name that the table lacks."""
    if len(text) > _LONGEST_FOREIGN_DATE or _RELATIVE.search(text):
        return None
    from dateparser.date import DateDataParser

    parser = DateDataParser(
        languages=_LANGUAGES.split(), settings={"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["month", "year"]}
    )
    try:
        found = parser.get_date_data(text)
    except (ValueError, OverflowError):
        return None
    moment: datetime | None = found.date_obj
    if moment is None or moment.year != year:
        return None
    # dateparser fills in a missing day, so the day counts only if the text has it.
    has_day = re.search(rf"(?<!\d)0?{moment.day}(?!\d)", text)
    return moment.strftime("%Y-%m-%d" if has_day else "%Y-%m")


def _number(match: re.Match[str]) -> str:
    tens, ten, units = match[0].translate(_DIGITS).partition("十")
    return (tens or "1") + (units or "0") if ten else tens


def _common_era_year(match: re.Match[str]) -> str:
    return str(_YEAR_BEFORE_ERA[match[1]] + (1 if match[2] == "元" else int(match[2])))
