"""Comparing values: whether two spell the same, and what kind of thing each is."""

import re
import unicodedata
from functools import lru_cache

_NOT_A_LETTER = re.compile(r"[^\w+#]|_")
_NUMBER = r"\d(?:[\d.,]*\d)?"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
YEAR = r"[12]\d{3}"

# For each kind, its usual spellings. They end up in learned rules, so XQuery must be able to read them too.
SPELLINGS = {
    "isbn": (r"\d[\d-]{8,15}[\dXx]",),
    "date": (
        rf"{YEAR}(?:[-/.]\d\d?){{0,2}}",
        rf"{YEAR} ?[年년](?: ?\d\d? ?[月월])?(?: ?\d\d? ?[日일])?",
        rf"\d\d?[-/.](?:\d\d?[-/.])?{YEAR}",
        rf"(?:\d\d? )?(?:{_MONTH}\.? )?(?:\d\d?[a-z]*,? )?{YEAR}",
    ),
    "price": (
        rf"[A-Z]*[$£€¥￥₩₹] ?{_NUMBER}",
        rf"{_NUMBER} ?(?:[元円원€£$]|zł|kr|[A-Z]{{3}})",
        rf"[A-Z]{{3}} ?{_NUMBER}",
    ),
    "number": (_NUMBER,),
}
_KINDS = {kind: re.compile("|".join(spellings)) for kind, spellings in SPELLINGS.items()}


def letters(text: str) -> str:
    """What is compared: the text without case, spacing and punctuation."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=8192)
def kind_of(text: str) -> str:
    """One of SPELLINGS, `code` for anything else that is mostly digits, or `text`."""
    if len(text) > 40:
        return "text"
    digits = sum(map(str.isdigit, text))
    for kind, pattern in _KINDS.items():
        if pattern.fullmatch(text) and (kind != "isbn" or digits in (9, 10, 13)):
            return kind
    return "code" if digits and 2 * digits >= len(letters(text)) else "text"


def holds_kind(text: str, kind: str) -> bool:
    if kind == "text":
        return bool(text.strip())
    return any(map(str.isdigit, text)) if kind == "code" else _KINDS[kind].search(text) is not None


def link_shape(link: str) -> tuple[int, ...]:
    """The same for the pages of one kind on a site."""
    return link.partition("?")[0].count("/"), link.count("=")


def span_of(value: str, text: str, start: int = 0) -> tuple[int, int] | None:
    """Where the value stands in the text as whole words, however each is spaced and punctuated."""
    spans = [found.span() for found in re.finditer(re.escape(value), text)] if value in text else []
    for begin, end in spans or _loose_spans(letters(value), text):
        if begin >= start and _is_word_edge(text, begin) and _is_word_edge(text, end):
            return _with_signs(value, text, begin, end) if not spans else (begin, end)
    return None


def _with_signs(value: str, text: str, begin: int, end: int) -> tuple[int, int]:
    """The value's own opening and closing punctuation belongs to it."""
    signs = re.split(r"[\w+#]", value)
    opening, closing = signs[0], signs[-1]
    return begin - len(opening) * text.endswith(opening, 0, begin), end + len(closing) * text.startswith(closing, end)


def _loose_spans(wanted: str, text: str) -> list[tuple[int, int]]:
    pieces = [letters(character) for character in text]
    origins = [index for index, piece in enumerate(pieces) for _ in piece]
    hits = re.finditer(re.escape(wanted), "".join(pieces)) if wanted else ()
    return [(origins[hit.start()], origins[hit.end() - 1] + 1) for hit in hits]


def _is_word_edge(text: str, index: int) -> bool:
    pair = text[max(index - 1, 0) : index + 1]
    return len(pair) < 2 or not (pair.isdigit() or (pair.isascii() and pair.isalpha() and not pair[1].isupper()))
