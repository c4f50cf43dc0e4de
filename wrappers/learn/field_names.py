"""What a field's name says about its values. These are only hints: the learner takes any name."""

import re
from functools import lru_cache

from wrappers.learn.kinds import kind_of
from wrappers.schema.fields import FIELDS

_HEADLINES = frozenset({"title", "name", "headline"})
_WORDS = _HEADLINES | {"subtitle", "series", "publisher", "description"}
_SEVERAL = re.compile(
    r"(?:author|translator|editor|illustrator|narrator|contributor|creator|director|actor|artist"
    r"|subject|genre|tag|keyword|topic)s?"
)
_SYNONYMS = {
    "title": ("书名", "書名", "headline"),
    "author": ("byline", "writer", "written", "contrib", "作者", "著者", "저자"),
    "translator": ("译者", "譯者", "訳者"),
    "publisher": ("imprint", "出版社", "출판사"),
    "published": ("date", "release", "publication", "出版年", "出版日", "出版时间", "発売", "発行", "출간"),
    "price": ("价", "價", "価", "정가"),
}


def canonical(name: str) -> str:
    """`Title` and `List price` are the book schema's fields; any other name stays as it was typed."""
    spelled = re.sub(r"[ -]", "_", name.strip().lower())
    return spelled if spelled in FIELDS else name.strip()


def is_headline(name: str) -> bool:
    return name.lower() in _HEADLINES


def is_usually_several(name: str) -> bool:
    """One marked author implies that others may stand beside it."""
    return _SEVERAL.fullmatch(name.lower()) is not None


def is_words(name: str) -> bool:
    return name.lower() in _WORDS or is_usually_several(name)


def kind_in(name: str, value: str) -> str:
    """A title is text, also when it is `1984`."""
    return "text" if is_words(name) else kind_of(value)


def speaks_of(name: str, text: str) -> bool:
    """A class or a label that holds the field's name is there for its sake."""
    return any(word in text.lower() for word in _words_for(name.lower()))


@lru_cache(maxsize=256)
def _words_for(name: str) -> tuple[str, ...]:
    return (*(word[:6] for word in re.findall(r"[^\W_]{3,}", name)), *_SYNONYMS.get(name, ()))
