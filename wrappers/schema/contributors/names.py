"""One name in Latin letters: whether it is a person's, and how to show it."""

import re

PARTICLES = frozenset({"van", "von", "de", "der", "den", "del", "della", "di", "da", "du", "dos", "la", "le", "st."})
EAST_ASIAN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uff66-\uff9f]")

_PLACEHOLDER = re.compile(
    r"0|not (?:available|applicable|stated|specified)|n/?a|none|null|nan|unknown(?: author)?|author unknown"
    r"|no authors?(?: noted| listed| given)?|tb[acd]|authors?|editors?|others|暂无|无|無|不详|不詳|未知|其他",
    re.IGNORECASE,
)
_ORGANISATION = re.compile(
    r"\b(?:inc|ltd|llc|gmbh|corp|corporation|company|associates|association|society|institute|university|department"
    r"|administration|committee|council|commission|ministry|office|museum|foundation|centre|center|press|publishing"
    r"|publishers|publications|books|group|team|staff|editors|magazine|studios?|sons)\b",
    re.IGNORECASE,
)
# Case matters: Ma and Ba are names.
_DEGREE = re.compile(
    r"[, ] ?(?:(?i:ph\.? ?d|psy\.?d|m\.d|ed\.d|esq)|MD|MBA|MPH|MSc|CPA|RN|RD|DDS|DVM|LCSW|MSW|CISSP|PMP|FRCP|OBE)\b\.?"
)
_HONORIFIC = re.compile(r"^(?:(?:dr|prof|professor|rev)\.? )+(?=\S+ \S)", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[^\W\d_]\.-? ?){0,5}[^\W\d_]\.?")
_ENDS_IN_ABBREVIATION = re.compile(r"\b(?:\w|jr|sr|inc|ltd|co|corp|bros)\.$", re.IGNORECASE)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_KEPT_IN_CAPITALS = re.compile(r"II|III|IV|[B-DF-HJ-NP-TV-XZ]{2,3}(?<!NG)(?<!JR)(?<!SR)")


def is_placeholder(name: str) -> bool:
    return not _LETTER_OR_DIGIT.search(name) or bool(_PLACEHOLDER.fullmatch(name.strip(" .[]()")))


def is_organisation(name: str) -> bool:
    return bool(_ORGANISATION.search(name))


def is_initials(word: str) -> bool:
    return bool(_INITIALS.fullmatch(word))


def without_degrees(text: str) -> str:
    return _DEGREE.sub("", text)


def display_name(name: str) -> str:
    """Without honorifics, stray punctuation or shouting."""
    name = _HONORIFIC.sub("", " ".join(name.strip(" ,;:-–—*").lstrip(". ").split()))
    if name.endswith(".") and not _ENDS_IN_ABBREVIATION.search(name):
        name = name.rstrip(". ")
    # A single word in capitals is more often an acronym or a pen name.
    if name.isupper() and " " in name and not (is_organisation(name) or EAST_ASIAN.search(name)):
        return " ".join(map(_capitalised, name.split()))
    return name


def _capitalised(word: str) -> str:
    if _KEPT_IN_CAPITALS.fullmatch(word):
        return word
    return "Mc" + word[2:].title() if word.startswith("MC") else word.title()
