"""Prices: the right number among several, and its currency."""

import re
from decimal import Decimal
from functools import lru_cache

from wrappers.schema.currencies import SIGN, currency_of
from wrappers.schema.text import clean, narrow
from wrappers.schema.types import Price

_LONGEST_PRICE = 300
_HIGHEST_AMOUNT = 10**10
_NUMBER = re.compile(r"\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d\d?)?|\d+(?:[.,]\d+)*|(?<![\w.])\.\d\d", re.ASCII)
_SIMPLE = re.compile(r"([$£€¥])?(\d+(?:[.,]\d+)?)([元円원])?", re.ASCII)
_WELL_GROUPED = re.compile(r"\d*|\d{1,3}(?:,\d\d)*(?:[., '’]\d{3})+")
_SIGNS_BEFORE = re.compile(rf"(?:({SIGN.pattern})[ :.]{{0,2}})?({SIGN.pattern})[ :.)]{{0,3}}$")
_SIGNS_AFTER = re.compile(rf"(?:[.,]-)? ?\(?({SIGN.pattern})(?!\d)(?: ?\(?({SIGN.pattern})(?! ?\d))?")
_COUNTS_SOMETHING = re.compile(
    r" ?(?:[%折册冊本卷页頁套年月版巻권]|(?:FORMAT|PAGE|VOL|BOOK|ITEM|DAY|WEEK|OFF|ST|ND|RD|TH))"
)
_IS_NOT_ASKED = re.compile(r"(?:\bSAVE|\bWAS|\bRRP|LIST PRICE|[省减]|原价|原價|定价|定價|정가)\W{0,4}$")
_FREE = re.compile(r"(?:FREE|GRATIS|GRATUIT|KOSTENLOS)(?: (?:DOWNLOAD|E-?BOOK|PDF|ONLINE))?!?|免费|免費|無料|무료")
_THREE_DECIMALS = frozenset({"BHD", "JOD", "KWD", "OMR", "TND"})
_POINT_IS_DECIMAL = _THREE_DECIMALS | {"USD", "GBP", "CNY"}
_FEWEST_YEN = 300


@lru_cache(maxsize=8192)
def parse_price(text: str, currency: str | None = None, language: str | None = None) -> Price | None:
    """The site's `currency` settles a bare number, `$` and `¥`; failing that, its `language` settles `¥`."""
    text = narrow(clean(text[:_LONGEST_PRICE])).upper()
    if _FREE.fullmatch(text):
        return Price(Decimal(0), currency)
    found = _asking_price(text)
    if found is None:
        return None
    number, signs = found
    code = currency_of(signs, currency)
    amount = _amount(number, code)
    if amount is None:
        return None
    if set(signs) == {"¥"} and currency not in ("CNY", "JPY") and _is_yen(amount, language):
        code = "JPY"
    return Price(amount, code)


def _asking_price(text: str) -> tuple[str, list[str]] | None:
    """The first number with a currency sign, or else the only number; and its signs."""
    if simple := _SIMPLE.fullmatch(text):
        return simple[2], [sign for sign in (simple[1], simple[3]) if sign]
    signed, bare = [], []
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        before = _SIGNS_BEFORE.search(text, max(0, start - 12), start)
        after = _SIGNS_AFTER.match(text, end)
        signs = [sign for match in (before, after) if match for sign in match.groups() if sign]
        lead = text[: before.start() if before else start]
        if lead == "-":
            return None
        if signs:
            signed.append((bool(_IS_NOT_ASKED.search(lead[-16:])), number[0], signs))
        elif not _COUNTS_SOMETHING.match(text, end):
            bare.append(number[0])
    if signed:
        return min(signed, key=lambda candidate: candidate[0])[1:]
    if len(bare) == 1 or (bare and all(re.search(r"[.,]\d\d$", number) for number in bare)):
        return bare[0], SIGN.findall(text)
    return None


def _amount(number: str, currency: str | None) -> Decimal | None:
    mark = max(number.rfind("."), number.rfind(","))
    whole, fraction = (number, "") if mark < 0 else (number[:mark], number[mark + 1 :])
    if len(fraction) == 3 and _parts_thousands(whole, number[mark], currency):
        whole, fraction = number, ""
    # 79.0063.20 is two prices run together.
    if not _WELL_GROUPED.fullmatch(whole):
        return None
    whole = re.sub(r"\D", "", whole)
    places = 3 if currency in _THREE_DECIMALS else 2
    amount = Decimal(f"{whole or 0}.{fraction}")
    if amount > _HIGHEST_AMOUNT:
        return None
    return round(amount, places) if len(fraction) > places else amount


def _parts_thousands(whole: str, mark: str, currency: str | None) -> bool:
    if mark in whole:
        return True
    if whole.startswith("0") or len(whole) > 3:
        return False
    return mark == "," or currency not in _POINT_IS_DECIMAL


def _is_yen(amount: Decimal, language: str | None) -> bool:
    if language in ("ja", "zh"):
        return language == "ja"
    # Yen have no fractions, and hardly a book costs so many yuan.
    return amount.as_tuple().exponent == 0 and amount >= _FEWEST_YEN
