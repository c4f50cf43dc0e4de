"""What values look like, where no label says what they are."""

import re
from functools import lru_cache

from wrappers.schema.contributors.names import PARTICLES, is_initials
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
PUBLISHER = re.compile(
    r"\b(?:Press|Books|Publishing|Publishers?|Publications|Media|Verlag|[ÉE]ditions|Editorial|Wydawnictwo)\b"
    r"|出版|[书書][局店房馆館院社]|印[书書][馆館]|(?<=..)社$|文化$|文庫$|출판|북스$|미디어$"
)

_ROLES_AFTER, _ROLES_APART = "|".join(EAST_ASIAN_ROLES_AFTER), "|".join(EAST_ASIAN_ROLES_APART)
# A credit line that names its roles, as in `闻青禾 著` or `霧島灯里（著）`.
CREDIT = re.compile(
    rf"\w ?\w\W{{0,2}}(?:(?:{_ROLES_AFTER})(?<![名显顯巨专專土]著)|(?<=[ /(（\[])(?:{_ROLES_APART}))"
    r"(?:$|[\s,，、;；/／)）\]|])"
)

_HAN = r"\u3400-\u9fff々"
_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖田董袁潘"
    "于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭陆陸汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶"
    "黎贺顾毛郝龚邵万钱严武戴莫孔向汤鲁佐鈴渡伊山中小加吉松井木斎清森池橋阿前藤後岡長村近坂遠青西福太三原竹"
)
_KOREAN_SURNAMES = "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남우심노하곽성차주구민진"
_EASTERN_NAME = re.compile(
    rf"[{_SURNAMES}][{_HAN}]{{1,3}}|[{_HAN}]{{1,3}} [{_HAN}\u3041-\u30fa]{{1,4}}|[{_KOREAN_SURNAMES}][가-힣]{{2}}"
    r"|[\[(（【〔].{1,4}[\])）】〕].{2,30}|[^\x00-\u2e7f]{1,8}(?:[·・•][\w.]{1,8}){1,3}"
)
# A rare surname, or a foreign name spelled in hangul; but it could as well be a subject.
_SHORT_WORDS = re.compile(rf"[{_HAN}]{{2,4}}|[가-힣]{{2,5}}(?: [가-힣]{{1,6}}){{0,2}}")
_DIGIT = re.compile(r"\d")
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;，、；&/]|\band\b|\bwith\b|\bet al\.?|等$| 외$)\s*")
_NOT_A_NAME = re.compile(
    r"(?i)(?:the|an?|of|for|in|to|on|your|new|how|guide|edition|volume|vol|book|series|fiction|stock|more|now|soon"
    r"|history|science|stories|novel|\w{4,}(?:ing|tion|ics|ogy|ment|ies|ture|ical)s?)\.?"
)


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


def name_likeness(text: str) -> float:
    """From 0 to 1: how much the text looks like the name of one person, or of several."""
    names = [name for name in _BETWEEN_NAMES.split(text) if name]
    if len(names) == 2 and "," in text and " " not in names[0] and names[0].isascii():
        names = [f"{names[1]} {names[0]}"]
    likeness = (
        1 if _EASTERN_NAME.fullmatch(name) or _is_western_name(name) else 0.5 * bool(_SHORT_WORDS.fullmatch(name))
        for name in names
    )
    return sum(likeness) / max(len(names), 1)


def _is_western_name(name: str) -> bool:
    words = [word for word in name.split() if word not in PARTICLES]
    return (
        2 <= len(words) <= 4
        and all(is_initials(word) or _is_name_word(word) for word in words)
        and name != name.lower()
    )


def _is_name_word(word: str) -> bool:
    return word[0].isupper() and re.sub(r"[-'’.]", "", word).isalpha() and not _NOT_A_NAME.fullmatch(word)
