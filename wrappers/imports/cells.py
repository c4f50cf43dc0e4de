"""Undoing what a spreadsheet does to a value."""

import re
from datetime import date, timedelta
from decimal import Decimal

_KEPT_AS_TEXT = re.compile(r"""^="(.*)"$|^'(?=[\d=+@-])""")
_FORMULA_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)")
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:[,.\s']\d{3})+")
_EXPONENT = re.compile(r"\d\.\d{1,15}[eE][+-]?0?\d")
_DAY_ZERO = date(1899, 12, 30)


def without_exponent(number: str) -> str:
    """Only for small numbers: an ISBN that is written so has lost its last digits."""
    return f"{Decimal(number).normalize():f}" if _EXPONENT.fullmatch(number) else number


def cell_value(field: str, cell: str) -> str:
    text = _KEPT_AS_TEXT.sub(r"\1", cell.strip())
    if _FORMULA_ERROR.fullmatch(text):
        return ""
    if field in ("isbn", "pages") and _GROUPED_DIGITS.fullmatch(text):
        return re.sub(r"\D", "", text)
    if field in ("price", "list_price", "pages"):
        return without_exponent(text)
    if field == "published" and re.fullmatch("[1-6][0-9]{4}", text):  # a date that lost its format
        return (_DAY_ZERO + timedelta(days=int(text))).isoformat()
    return text
