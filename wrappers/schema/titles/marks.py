"""The words that say which edition, volume or set a title means."""

import re

from wrappers.schema.titles.numbers import CARDINAL, HAN_NUMBER, ORDINAL, ROMAN, read_number

HAN = r"\u3040-\u30fa\u3400-\u9fff\uac00-\ud7a3"
_COUNT = rf"(\d{{1,3}}|{HAN_NUMBER})"

_EDITION = re.compile(
    rf"\b({ORDINAL}|\d\d?)\.? (?:(?:revised|updated|international|expanded|and) ){{0,3}}"
    r"(?:edition|edn|ed|auflage|aufl|édition|edición)\b\.?"
    r"|\b(\d\d?)/?e\b(?![-.]\w)|\bedition:? (\d\d?)\b"
    rf"|(?:原[书書著])?[第제] ?{_COUNT} ?[版판]|(?<![\d.])(\d\d?)[版판]",
    re.IGNORECASE,
)
_REVISED = re.compile(
    r"\b(?:revised|updated|expanded)(?:,? (?:and |& )?(?:revised|updated|expanded))?(?: edition\b| ed\b\.?|$)"
    r"|(?:修[订訂]|增[订訂补補]|改訂)[版本]",
    re.IGNORECASE,
)
_SET = re.compile(
    rf"(?:套[装裝]|全套)[全共]? ?{_COUNT} ?[册冊卷本]|[全共] ?{_COUNT} ?[册冊卷巻本]|{_COUNT}[册冊]套[装裝]"
    rf"|\b({CARDINAL})[- ](?:volume|vol\.?|book)s? (?:box(?:ed)? ?)?set\b"
    r"|\b(?:volume|vol\.?|book)s? ?1 ?[-–] ?(\d\d?)\b|(?<!\d)1[-~]{1,2}(\d\d?)[册冊卷巻]"
    r"|\bbox(?:ed)? ?set\b|套[装裝]|全套|上[、 ]?中?[、 ]?下(?:[两兩二三]?[册冊卷]|$)",
    re.IGNORECASE,
)
_VOLUME = re.compile(
    rf"\b(?:volume|vol\.?|part|band|tome|tomo) ?({CARDINAL}[a-d]?)\b|(?:^|(?<=[,:] ))(?:book|no\.) ({CARDINAL})$"
    rf"|第 ?{_COUNT} ?(?:分?[册冊]|[卷巻部辑輯季集])|[卷巻] ?{_COUNT}(?![{HAN}])|(\d{{1,3}})[巻권]"
    rf"|(?<!年[级級])([上中下])[册冊卷巻]|(?<=[{HAN}] )([上中下])$",
    re.IGNORECASE,
)
# These count only where nothing else can be meant: at the end of the main title, or alone in brackets.
_VOLUME_AT_END = re.compile(
    rf"(?<=[{HAN}])[ ·.]?(\d\d?|{ROMAN}|[①-⑳])(?= ?(?:$|[:：·]|[ ][{HAN}]))"
    rf"|(?<=[a-z])(?<!War) ((?!X\b){ROMAN}(?<! I)|I(?=:))(?= ?(?:$|:))"
)
_VOLUME_ALONE = re.compile(rf"#?(\d\d?|{ROMAN}|{HAN_NUMBER}|[上中下]|[{HAN}]{{1,5}}(?:[卷篇]|分[册冊]))")


def take_edition(text: str) -> tuple[str, int | str | None]:
    """The text less the mark, and the edition: a number or `revised`."""
    if match := _EDITION.search(text):
        return _EDITION.sub("", text), read_number(_captured(match))
    rest, found = _REVISED.subn("", text)
    return rest, "revised" if found else None


def take_set(text: str) -> tuple[str, int | None]:
    """The text less the mark, and the number of volumes: 0 for a set that does not say."""
    match = _SET.search(text)
    if match is None:
        return text, None
    return _SET.sub("", text), read_number(_captured(match)) or 0


def take_volume(text: str, bracketed: bool) -> tuple[str, int | str | None]:
    """The text less the mark, and the volume: a number, or a name such as `上` or `4a`."""
    match = _VOLUME.search(text) or (_VOLUME_ALONE.fullmatch(text) if bracketed else _VOLUME_AT_END.search(text))
    if match is None:
        return text, None
    mark = _captured(match).lower()
    number = None if re.fullmatch(r"\d+[a-d]", mark) else read_number(mark)
    return text[: match.start()] + text[match.end() :], mark if number is None else number


def _captured(match: re.Match[str]) -> str:
    return match[match.lastindex] if match.lastindex else ""
