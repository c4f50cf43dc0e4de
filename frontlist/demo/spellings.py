"""The ways in which sites write the same fact; each is a template filter."""

from collections.abc import Callable
from datetime import date
from decimal import Decimal

from babel.dates import format_date
from stdnum import isbn

CURRENCY_SIGNS = {"GBP": "£", "USD": "$", "CNY": "¥", "TWD": "NT$"}
SURNAME_PARTICLES = {"van", "von", "de"}


def hyphenated_isbn(digits: str) -> str:
    return "-".join((digits[:3], digits[3:5], digits[5:8], digits[8:12], digits[12:]))


def surname_first(name: str) -> str:
    words = name.split()
    if len(words) < 2:
        return name
    surname_start = -2 if len(words) > 2 and words[-2] in SURNAME_PARTICLES else -1
    return f"{' '.join(words[surname_start:])}, {' '.join(words[:surname_start])}"


def dated(day: date, pattern: str) -> str:
    """Unlike strftime, this is the same on every platform and in every locale."""
    return format_date(day, pattern, locale="en")


def money(amount: Decimal, currency: str) -> str:
    return f"{CURRENCY_SIGNS.get(currency, currency + ' ')}{amount:.2f}"


FILTERS: dict[str, Callable[..., str]] = {
    "dated": dated,
    "hyphenated_isbn": hyphenated_isbn,
    "isbn10": isbn.to_isbn10,
    "money": money,
    "surname_first": surname_first,
}
