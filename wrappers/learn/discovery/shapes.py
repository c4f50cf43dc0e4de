"""What values look like, where no label says what they are."""

import re
from functools import lru_cache

from wrappers.schema.contributors.roles import EAST_ASIAN_ROLES_AFTER, EAST_ASIAN_ROLES_APART
from wrappers.schema.currencies import SIGN
from wrappers.schema.date_words import MONTHS
from wrappers.schema.isbn import parse_isbn

_AMOUNT = r"\d{1,3}(?:[ ,.]\d{3})+(?:[.,]\d\d)?(?!\d)|\d+(?:[.,]\d\d?)?"
_SIGN = rf"(?:{SIGN.pattern}|[￥￡＄￦]|zł|Kč|kr\b|руб|Rs\.?)(?![a-z])"
PRICE = re.compile(rf"(?<![\d.,])(?:{_SIGN} ?(?:{_AMOUNT})(?: ?[元円원])?|(?:{_AMOUNT}) ?{_SIGN}(?!\d))")
NUMBER = re.compile(rf"(?<![\d.,])(?:{_AMOUNT})(?![\d.,]* ?[%折])")

_YEAR = r"(?:1[5-9]|20)\d\d"
_MONTH = rf"(?:{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    rf"(?<!\d)(?<!\d[/.-])(?:{_YEAR} ?[年년](?: ?\d\d? ?[月월](?: ?\d\d? ?[日일])?)?"
    rf"|{_YEAR}(?:(?:[-/]|\. ?)\d\d?){{1,2}}|\d\d?[-/.]\d\d?[-/.]{_YEAR}|\d\d?/\d\d?/\d\d|\d\d?/{_YEAR}"
    rf"|(?:{_DAY} )?\b{_MONTH},? (?:{_DAY},? )?{_YEAR})(?![\d-])",
    re.IGNORECASE,
)
YEAR = re.compile(rf"(?<![\d.,]){_YEAR}(?!\d|[.,]\d)")
LONE_YEAR = re.compile(rf"(?:^|(?<=[(（©])|(?<=[,，/|·] )|(?<=ublished )){_YEAR}(?=$|[)）,]|\.(?!\d)| [/|·]| by )")

ISBN = re.compile(r"(?<!\d)(?:97[89](?:-?\d){10}|\d(?:-?\d){8}-?[\dXx])(?!\d)")
PAGES = re.compile(r"(?<![\d.,])\d{2,4} ?(?:pages\b|pp\b|Seiten\b|[页頁쪽]|ページ)")
FORMAT = re.compile(
    r"(?i:\b(?:paperback|hardback|hardcover|softcover|e-?book|audiobook|taschenbuch)\b)|[精平][装裝]|単行本|양장"
)

_ROLES_AFTER, _ROLES_APART = "|".join(EAST_ASIAN_ROLES_AFTER), "|".join(EAST_ASIAN_ROLES_APART)
# A credit line that names its roles, as in `闻青禾 著` or `霧島灯里（著）`.
CREDIT = re.compile(
    rf"\w ?\w\W{{0,2}}(?:(?:{_ROLES_AFTER})(?<![名显顯巨专專土]著)|(?<=[ /(（\[])(?:{_ROLES_APART}))"
    r"(?:$|[\s,，、;；/／)）\]|])"
)

_DIGIT = re.compile(r"\d")


def isbns_in(text: str) -> list[str]:
    """Those with a right check digit. One in eleven numbers of ten digits has that by chance."""
    return [found for found in ISBN.findall(text) if parse_isbn(found)]


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


@lru_cache(maxsize=4096)
def is_plain_value(text: str) -> bool:
    """Whether the text is no more than a price, a date or a number."""
    rest = DATE.sub("", PRICE.sub("", text)) if len(text) < 50 and has_digit(text) else text
    return sum(map(str.isalpha, rest)) < (1 if rest == text else 4) and not YEAR.fullmatch(text)
