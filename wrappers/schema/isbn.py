"""ISBNs in any spelling, as ISBN-13."""

import re
from functools import lru_cache
from itertools import cycle
from operator import mul

from wrappers.schema.text import clean, narrow

LOST_DIGITS = "a spreadsheet rounded this ISBN and its last digits are lost; format the column as text"

_LONGEST_TEXT = 2000
_DASHES = re.compile(r"[\u2010-\u2015\u2212\u30fc]")
_LABEL = re.compile(r"(?:ISBN|EAN)[- _]?1[03](?=[ :=)]|97[89])")
_SCIENTIFIC = re.compile(r"(\d)[.,](\d{1,20})E\+?(\d\d?)", re.ASCII)
_WITHOUT_LEADING_ZEROS = re.compile(r"(\d{6,8}[\dX])(?:\.0+)?", re.ASCII)
_ISBN_13 = re.compile(r"(?<!\d)(?=(9[-. ]?7[-. ]?[89](?:[-. ]{0,3}\d){10})(?:\d\d|\d{5})?(?!\d))", re.ASCII)
_ISBN_10 = re.compile(r"(?<![\d.])(?<!\d-)(?<!97[89] )(\d(?:[-. ]?\d){8}[-. ]?[\dX])(?!\d)", re.ASCII)
_SEPARATORS = str.maketrans("", "", "-. ")


@lru_cache(maxsize=8192)
def parse_isbn(text: str) -> str | None:
    """The first ISBN in the text whose check digit is right."""
    text = text[:_LONGEST_TEXT]
    if not (text.isascii() and text.isdigit()):
        text = _LABEL.sub(" ", _DASHES.sub("-", narrow(clean(text))).upper()).strip()
    if scientific := _SCIENTIFIC.fullmatch(text):
        if _is_rounded(scientific):
            return None
        text = (scientific[1] + scientific[2])[: int(scientific[3]) + 1]
    if short := _WITHOUT_LEADING_ZEROS.fullmatch(text):
        return _from_isbn_10(short[1].zfill(10))
    for spelling in _ISBN_13.findall(text):
        digits: str = spelling.translate(_SEPARATORS)
        # 979-0 numbers sheet music.
        if _check_digit(digits[:12]) == digits[12] and not digits.startswith("9790"):
            return digits
    for spelling in _ISBN_10.findall(text):
        if isbn := _from_isbn_10(spelling.translate(_SEPARATORS)):
            return isbn
    return None


def isbn_fault(text: str) -> str:
    """Why `parse_isbn` refused the text."""
    scientific = _SCIENTIFIC.fullmatch(narrow(clean(text)).upper())
    if scientific and _is_rounded(scientific):
        return LOST_DIGITS
    return "not a valid ISBN: its length, prefix or check digit is wrong"


def _is_rounded(scientific: re.Match[str]) -> bool:
    return len(scientific[2]) < int(scientific[3])


def _from_isbn_10(digits: str) -> str | None:
    values = [10 if digit == "X" else int(digit) for digit in digits]
    # One digit ten times passes the check, and is what shops type when they have no ISBN.
    if sum(map(mul, values, range(10, 0, -1))) % 11 or len(set(values)) == 1:
        return None
    stem = "978" + digits[:9]
    return stem + _check_digit(stem)


def _check_digit(stem: str) -> str:
    return str(-sum(map(mul, map(int, stem), cycle((1, 3)))) % 10)
