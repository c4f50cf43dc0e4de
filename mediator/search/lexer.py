"""Cuts a query into words, phrases, field values and marks."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

import regex

from mediator.search.fields import KEYWORD_FIELDS, TEXT_FIELDS
from mediator.search.syntax import Keyword, Query, Text
from mediator.search.values import parse_value
from wrappers.schema.isbn import parse_isbn


class Mark(Enum):
    OPEN = auto()
    CLOSE = auto()
    MINUS = auto()
    OR = auto()
    AND = auto()


@dataclass(frozen=True, slots=True)
class Prefix:
    field: str


Lexeme: TypeAlias = Mark | Prefix | Query

_DEEPEST_BRACKETS = 10
_FIELDS = {name: name for name in (*TEXT_FIELDS, *KEYWORD_FIELDS, "published", "price")} | {
    "date": "published",
    "year": "published",
    "lang": "language",
    "书名": "title",
    "書名": "title",
    "作者": "author",
    "出版社": "publisher",
}
# One character for one, so that an offset in the plain text is an offset in what was typed.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | dict.fromkeys(map(ord, "“”„「」『』《》«»"), 0x22)
_PREFIX = regex.compile(r"(\p{L}+):(\s*)(?=[^\s)])")
_TERM = regex.compile(r'"(?<quoted>[^"]*)"?|[^\s"()]+')
_MINUS = regex.compile(r'(?<![^\s(:])-(?=[\w"(.])')
_ISBN = regex.compile(
    r"(?:isbn(?:-?1[03])?[:\s]*)?((?:97[89][\p{Pd} ]?)?(?:[0-9][\p{Pd} ]?){9}[0-9x])[.,;]?(?![^\s()])", regex.I
)


def lex(typed: str) -> Iterator[Lexeme]:
    """Brackets may be left open, but none is closed that was not opened."""
    plain = typed.translate(_PLAIN)
    at = depth = 0
    while at < len(plain):
        character = plain[at]
        if character == "(":
            depth += 1
            if depth <= _DEEPEST_BRACKETS:
                yield Mark.OPEN
        elif character == ")":
            if 0 < depth <= _DEEPEST_BRACKETS:
                yield Mark.CLOSE
            depth = max(depth - 1, 0)
        elif _MINUS.match(plain, at):
            yield Mark.MINUS
        elif found := _isbn(plain, at) or _field(plain, at) or _term(plain, typed, at):
            lexeme, at = found
            yield lexeme
            continue
        at += 1


def _isbn(plain: str, at: int) -> tuple[Lexeme, int] | None:
    if (found := _ISBN.match(plain, at)) and (isbn := parse_isbn(regex.sub(r"[\p{Pd} ]", "", found[1]))):
        return Keyword("isbn", isbn), found.end()
    return None


def _field(plain: str, at: int) -> tuple[Lexeme, int] | None:
    prefix = _PREFIX.match(plain, at)
    if not prefix or not (field := _FIELDS.get(prefix[1].lower())):
        return None
    if prefix[2] and prefix[1].istitle():
        return None  # a pasted title, such as "The C Programming Language: Second Edition"
    if field in TEXT_FIELDS:
        return Prefix(field), prefix.end()
    term = _TERM.match(plain, prefix.end())
    if term and (value := parse_value(field, term[0].strip('" '))):
        return value, term.end()
    return None


def _term(plain: str, typed: str, at: int) -> tuple[Lexeme, int] | None:
    term = _TERM.match(plain, at)
    if not term:
        return None
    if term[0] in ("OR", "AND"):
        return Mark[term[0]], term.end()
    quoted = term["quoted"] is not None
    return Text(typed[slice(*term.span("quoted" if quoted else 0))], quoted=quoted), term.end()
