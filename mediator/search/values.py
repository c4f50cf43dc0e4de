"""Reads what follows isbn:, site:, format:, language:, published: and price:."""

import re
from calendar import monthrange
from datetime import date
from decimal import Decimal
from functools import cache

from mediator.search.syntax import DateRange, Keyword, PriceRange, Query
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.text import fold

_COMPARISON = re.compile(r"(<=|>=|<|>|=)?(.*)", re.S)
_BETWEEN = re.compile(r"\.{2,}|。。|[~–—]")
_DATE = re.compile(r"(\d{4})(?:[-/.年](\d\d?)(?:[-/.月](\d\d?))?)?[年月日]?")
_AMOUNT = re.compile(r"\d+(?:\.\d+)?")
_CURRENCY = re.compile(r"[a-z]{3}|[$£€¥元円]")
# A yen sign may be Chinese or Japanese, so it narrows nothing.
_CURRENCIES = {"$": "USD", "£": "GBP", "€": "EUR", "元": "CNY", "rmb": "CNY", "円": "JPY", "¥": ""}
_FORMATS = {
    "hardcover": "hardback",
    "精装": "hardback",
    "softcover": "paperback",
    "平装": "paperback",
    "e-book": "ebook",
    "电子书": "ebook",
    "audio": "audiobook",
    "有声书": "audiobook",
}


def parse_value(field: str, typed: str) -> Query | None:
    """None where the field can have no such value."""
    value = fold(typed).strip()
    if not value:
        return None
    match field:
        case "published":
            return _date_range(value)
        case "price":
            return _price_range(value)
        case "isbn":
            value = parse_isbn(typed) or value
        case "format":
            value = _FORMATS.get(value, value)
        case "language" if len(value) > 2 or not value.isascii():
            value = _language_codes().get(value) or value.partition("-")[0]
    return Keyword(field, value)


def _ends(value: str) -> tuple[str, str, bool]:
    """The low and the high end, empty where open, and whether they are included."""
    found = _COMPARISON.fullmatch(value.replace("≤", "<=").replace("≥", ">="))
    assert found
    sign, rest = found.groups("=")
    if sign != "=":
        return (rest, "", "=" in sign) if ">" in sign else ("", rest, "=" in sign)
    ends = _BETWEEN.split(rest, maxsplit=1)
    return ends[0], ends[-1], True


def _date_range(value: str) -> DateRange | None:
    low, high, inclusive = _ends(re.sub(r"^(\d{4})-(\d{4})$", r"\1..\2", value))
    try:
        start, end = (_days(text) if text else None for text in (low, high))
    except ValueError:
        return None
    if start and end:
        return DateRange(min(start.first, end.first), max(start.last, end.last))
    if start:
        return DateRange(start.first if inclusive else start.last + 1, date.max.toordinal())
    if end:
        return DateRange(date.min.toordinal(), end.last if inclusive else end.first - 1)
    return None


def _days(text: str) -> DateRange:
    if not (found := _DATE.fullmatch(text)):
        raise ValueError(text)
    year, month, day = found.groups()
    first = date(int(year), int(month or 1), int(day or 1))
    last_month = int(month or 12)
    last = date(first.year, last_month, int(day or monthrange(first.year, last_month)[1]))
    return DateRange(first.toordinal(), last.toordinal())


def _price_range(value: str) -> PriceRange | None:
    named = _CURRENCY.search(value)
    currency = _CURRENCIES.get(named[0], named[0].upper()) if named else ""
    amounts = value.replace(named[0], "") if named else value
    low, high, inclusive = _ends(re.sub(r"(?<=\d)-(?=\d)", "..", amounts.replace(" ", "")))
    if not (low or high or currency) or not all(_AMOUNT.fullmatch(end) for end in (low, high) if end):
        return None
    if low and high:
        low, high = sorted((low, high), key=Decimal)
    return PriceRange(Decimal(low) if low else None, Decimal(high) if high else None, currency or None, inclusive)


@cache
def _language_codes() -> dict[str, str]:
    from babel import Locale  # slow to import, and seldom needed

    names = (Locale(language).languages for language in ("en", "zh"))
    return {fold(name): code for table in names for code, name in table.items() if "_" not in code}
