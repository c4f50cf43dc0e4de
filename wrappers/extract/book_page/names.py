"""Telling the names of people and publishers by their looks."""

import re

from wrappers.schema.contributors.names import PARTICLES, is_initials

PUBLISHER = re.compile(
    r"\b(?:Press|Books|Publishing|Publishers?|Publications|Media|Verlag|[ÉE]ditions|"
    r"Editorial|Ediciones|Edizioni|Editore|Editora|"
    r"Uitgeverij|Förlag|Wydawnictwo|Издательство)\b"
    r"|出版|[书書][局店房馆館院社]|印[书書][馆館]|(?<=..)社$|文化$|文庫$|출판|북스$|미디어$"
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
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;，、；&/]|\band\b|\bwith\b|\bet al\.?|等$| 외$)\s*")
_NOT_A_NAME = re.compile(
    r"(?i)(?:the|an?|of|for|in|to|on|your|new|how|guide|edition|volume|vol|book|series|fiction|stock|more|now|soon"
    r"|history|science|stories|novel|books|press|home|shop|sale|sold|out|cart|add|buy|view|read|free|print|price|order"
    r"|hardcover|hardback|paperback|e-?book|poetry|essays|memoir|available|details|share|look|inside|reviews?|award"
    r"|winner|prize|\w{4,}(?:ing|tion|ics|ogy|ment|ies|ture|ical)s?)\.?"
)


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
