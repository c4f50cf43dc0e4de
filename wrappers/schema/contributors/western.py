"""Credit lines in Latin letters and the like: `Edited by A and B; C (Translator)`."""

import re

from wrappers.schema.contributors.name_lists import split_names
from wrappers.schema.contributors.roles import WESTERN_ROLES
from wrappers.schema.types import Contributor

_NOISE = re.compile(
    r"\bet\.? al(?:ii|\b)\.?|\betc\b\.?|(?:\band|[&+]) (?:\d{1,3} )?(?:others?|more)\b"
    r"|\b(?:https?://|www\.)\S+|\.{3}|…",
    re.IGNORECASE,
)
_ANY_ROLE = "|".join(sorted(WESTERN_ROLES, key=len, reverse=True))
# Art, Ed and Read are names too, so few role words count without brackets or `by`.
_BARE_ROLE = r"editors?|translators?|illustrators?|narrators?|authors?|eds|hrsg|(?-i:ed|trans|illus)(?=\.)"
_MARK = re.compile(
    r"\bby \((?P<bracketed_before>[^()]{1,40})\)"
    r"|[(\[](?P<bracketed>[^()\[\]]{0,200})(?:[)\]]|$)"
    rf"|\b(?:with )?(?:an? )?(?P<before>{_ANY_ROLE})\.?(?:(?: and| &|,) (?:with an? )?\w{{1,20}})?"
    r"(?:(?: from(?: the)? \w{1,20})? by\b:?| ?:)"
    r"|(?:^|(?<=[;,] ))(?P<by>by)[: ]"
    rf"|(?:,| -) ?(?P<after>{_BARE_ROLE})\.?(?= ?(?:[;,/|]|$))",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+")
_SEVERAL = re.compile(r"\b(?:eds|editors|translators|illustrators|narrators|authors|hrsg|hg)\b", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"[A-Z][a-z]+ (?:[A-Z]\. )?[A-Z][a-z]+")


def read_western(text: str, default_role: str) -> list[Contributor]:
    if _PLAIN_NAME.fullmatch(text) and not text.startswith(("By ", "Dr ")):
        return [Contributor(text, default_role)]
    text = _NOISE.sub("", text)
    people: list[Contributor] = []
    role, unread, position = default_role, "", 0
    for mark in _MARK.finditer(text):
        unread += text[position : mark.start()]
        position = mark.end()
        words = mark[mark.lastgroup or 0]
        marked_role = default_role if mark["by"] else _role_among(words)
        if marked_role is None and mark.lastgroup == "bracketed":
            continue  # an affiliation, a nickname or a spelt-out initial
        names, unread = split_names(unread), ""
        if mark.lastgroup in ("bracketed", "after") and (names or people):
            unmarked = 0 if _SEVERAL.search(words) else len(names) - 1
            people += [Contributor(name, role) for name in names[:unmarked]]
            people += [Contributor(name, marked_role or role) for name in names[unmarked:]]
        else:
            people += [Contributor(name, role) for name in names]
            role = marked_role or "contributor"
    return people + [Contributor(name, role) for name in split_names(unread + text[position:])]


def _role_among(words: str) -> str | None:
    return next((WESTERN_ROLES[word] for word in _WORD.findall(words.lower()) if word in WESTERN_ROLES), None)
