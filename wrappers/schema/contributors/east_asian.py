"""Chinese, Japanese and Korean credit lines: `[英]某某 著，某某 译`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from wrappers.schema.contributors.names import display_name
from wrappers.schema.contributors.roles import (
    EAST_ASIAN_ROLES,
    EAST_ASIAN_ROLES_AFTER,
    EAST_ASIAN_ROLES_BEFORE,
    PRODUCER,
    WESTERN_ROLES,
)
from wrappers.schema.text import narrow
from wrappers.schema.types import Contributor

_HAN = r"\u3400-\u9fff"
_KATAKANA = r"\u30a1-\u30fa\u30fc"
_ROLE_AFTER = "|".join(sorted(EAST_ASIAN_ROLES_AFTER, key=len, reverse=True))
# Inside a name, a full stop or question mark stands for a dot that was not to hand, or was lost in decoding.
_DOT = re.compile(rf" ?(?:[·•‧∙▪]|(?<![{_KATAKANA}])・(?![{_KATAKANA}])|(?<=[{_HAN}]{{2}})[?.](?=[{_HAN}])) ?")
_BRACKETED = re.compile(r"(?:[(\[【〔<]|^(?=\w{1,3}\)))([^()\[\]【】〔〕<>]{0,200})(?:[)\]】〕>]|$)")
_AND_OTHERS = re.compile(
    rf"(?:等人?|他多数|ほか|(?<![^ ,])(?:他|[외등]))(?: ?\d+ ?[명인名])?(?=[ ,;/、]|$|{_ROLE_AFTER})"
)
_TOKEN = re.compile(r"[^ ,;/、|&:]+:?|[,;/、|&]")
_ENDS_IN_ROLE = re.compile(rf"(.{{2,}}?)·?((?:{_ROLE_AFTER})(?:[·・]?(?:{_ROLE_AFTER}))?)")
_ROLE_BEFORE = re.compile(rf"(?<![^ ,;/])(?:{'|'.join(EAST_ASIAN_ROLES_BEFORE)})(?=[{_HAN}]{{2}})")
_ORIGINAL_SPELLING = re.compile(rf"(·[{_HAN}]{{1,12}}) [A-Z][A-Za-z. ]{{1,40}}(?=[ ,;/]|$)")
_FIRST_ROLE = re.compile(_ROLE_AFTER)
_LEGAL_FORM = re.compile(r", ?(?=(?:Inc|Ltd|LLC|Jr)\b)")
_JAPANESE_OR_KOREAN = re.compile(r"[\u3041-\u30fa\uac00-\ud7a3訳]")
# Surnames that often begin a Japanese given name are left out, as a space there is inside one name.
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆"
    "汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃戴莫孔向汤常温施樊葛邢齐易乔伍庞颜倪庄"
    "聂章鲁岳翟殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕单季裴涂苗盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解"
    "張劉陳楊黃趙吳孫馬羅鄭謝許韓馮鄧蔣葉蘇呂盧鍾譚陸賴蕭"
)
_CHINESE_NAME = re.compile(rf"(?:[{_SURNAMES}]|欧阳|司马|诸葛|上官)[{_HAN}]{{1,2}}")
_WHOLE_NAME = re.compile(rf"{_CHINESE_NAME.pattern}|[{_HAN}]{{3}}|.*·.*[{_HAN}]|.{{2,}}(?:[社组会部室院馆]|文化|公司)")


@dataclass(frozen=True, slots=True)
class _RoleWord:
    role: str
    leads: bool = False


def read_east_asian(text: str, default_role: str) -> list[Contributor]:
    """A role word covers the names back to the last one, or, if it leads, those up to the next."""
    people: list[Contributor] = []
    waiting: list[str] = []
    role, roles_lead = default_role, False
    for item in _names_and_roles(text):
        if isinstance(item, str) and item != ";":
            waiting.append(item)
        elif isinstance(item, str) or item.leads or roles_lead or not (waiting or people):
            people += [Contributor(name, role) for name in waiting]
            waiting = []
            if isinstance(item, _RoleWord):
                role, roles_lead = item.role, roles_lead or not (item.leads or people)
        else:
            unmarked = _count_unmarked(waiting, item.role, needs_author=not people and role == "author")
            people += [Contributor(name, role) for name in waiting[:unmarked]]
            people += [Contributor(name, item.role) for name in waiting[unmarked:]]
            waiting, role = [], default_role
    people += [Contributor(name, role) for name in waiting]
    # A lone producer is usually an author's name run into the producer's.
    return [person for person in people if person.role != PRODUCER] or [
        Contributor(person.name, default_role) for person in people
    ]


def _count_unmarked(names: list[str], role: str, *, needs_author: bool) -> int:
    """How many of the names before a role word it does not cover."""
    if role == PRODUCER:
        return max(len(names) - 1, 0)
    if needs_author and role in ("translator", "illustrator") and len(names) > 1:
        return min(max(1, sum("·" in name for name in names)), len(names) - 1)
    return 0


def _names_and_roles(text: str) -> Iterator[str | _RoleWord]:
    """Names, role words, and `;`, which no role word reaches back across."""
    text = _BRACKETED.sub(_role_or_break, _DOT.sub("·", narrow(text)))
    text = _LEGAL_FORM.sub(" ", _AND_OTHERS.sub(" ", _ORIGINAL_SPELLING.sub(r"\1", text)))
    text = _ROLE_BEFORE.sub(r"\g<0>:", text)
    spaces_part_names = not _JAPANESE_OR_KOREAN.search(text)
    words: list[str] = []
    for token in [*_TOKEN.findall(text.replace(" :", ":")), ","]:
        word, role_word = _without_role(token)
        if word:
            words.append(word)
        if role_word or not word:
            is_producer = role_word is not None and role_word.role == PRODUCER
            names = _names(words[:-1] if is_producer else words, spaces_part_names)
            yield from filter(None, map(display_name, names + words[-1:] if is_producer else names))
            words = []
        if role_word or token == ";":
            yield role_word or token


def _role_or_break(bracketed: re.Match[str]) -> str:
    """A role in brackets follows its name, unless it is stuck to the next one like a label.

    Any other bracket holds a nationality, a dynasty or the name in its own script.
    """
    word = re.split("[ ,/、·・]", bracketed[1].strip())[0]
    is_label = bracketed.string[bracketed.end() :][:1].isalpha() and bracketed.string[: bracketed.start()][-1:] in " ,;"
    if role := WESTERN_ROLES.get(word.lower()) or (not is_label and EAST_ASIAN_ROLES_BEFORE.get(word)):
        word = next(word for word, its_role in EAST_ASIAN_ROLES_AFTER.items() if its_role == role)
    return f" {word} " if word in EAST_ASIAN_ROLES else ","


def _without_role(token: str) -> tuple[str, _RoleWord | None]:
    word = token.rstrip(":.。")
    if word in EAST_ASIAN_ROLES:
        return "", _RoleWord(EAST_ASIAN_ROLES[word], leads=token.endswith(":") or word in EAST_ASIAN_ROLES_BEFORE)
    if (role := _FIRST_ROLE.match(word)) and _FIRST_ROLE.fullmatch(word[role.end() :].lstrip("·・")):
        return "", _RoleWord(EAST_ASIAN_ROLES[role[0]])
    if (attached := _ENDS_IN_ROLE.fullmatch(word)) and (role := _FIRST_ROLE.match(attached[2])):
        return attached[1], _RoleWord(EAST_ASIAN_ROLES[role[0]])
    return ("" if word in ",;/、|&" else token.removesuffix(":")), None


def _names(words: list[str], spaces_part_names: bool) -> list[str]:
    """A space parts two Chinese names, but is inside a Japanese, Korean or Western one."""
    names = words[:1]
    for before, word in pairwise(words):
        if _are_two_names(before, word) if spaces_part_names else "・" in before:
            names.append(word)
        else:
            names[-1] += f" {word}"
    return names


def _are_two_names(first: str, second: str) -> bool:
    if first.endswith("."):
        return False
    if _CHINESE_NAME.fullmatch(second):
        return len(first) > 1 and not first.isascii()
    return "·" in first or bool(_WHOLE_NAME.fullmatch(first) and _WHOLE_NAME.fullmatch(second))
