"""The query language. Whatever is not understood as syntax is searched for as text."""

from collections import deque

from mediator.search.analysis import words
from mediator.search.lexer import Lexeme, Mark, Prefix, lex
from mediator.search.syntax import And, Keyword, Not, Or, Query, Text, required_parts
from wrappers.errors import InputError
from wrappers.limits import LIMITS

__all__ = ["Query", "parse_query", "site_terms"]


def parse_query(text: str) -> Query:
    if len(text) > LIMITS.query_characters:
        raise InputError(
            f"The query is {len(text):,} characters long",
            remedy=f"Shorten it to {LIMITS.query_characters:,} or fewer.",
        )
    return _group(deque(lex(text)), None) or And()


def site_terms(query: Query) -> dict[str, str]:
    """What a publisher's own search box can be asked: only terms that every match must have."""
    terms: dict[str, str] = {}
    for part in required_parts(query):
        if isinstance(part, Text) and part.field in (None, "title", "author"):
            key = part.field or "query"
            terms[key] = f"{terms.get(key, '')} {part.text}".strip()
        elif isinstance(part, Keyword) and part.field == "isbn":
            terms.setdefault("isbn", part.value)
    return terms


def _group(lexemes: deque[Lexeme], field: str | None) -> Query | None:
    """Reads up to the closing bracket. OR binds tighter than the space, as in web search engines."""
    choices: list[list[Query]] = []
    after_or = False
    while lexemes:
        lexeme = lexemes.popleft()
        if lexeme is Mark.CLOSE:
            break
        if lexeme in (Mark.OR, Mark.AND) and choices and lexemes:
            after_or = after_or or lexeme is Mark.OR
        elif part := _part(lexeme, lexemes, field):
            if after_or:
                choices[-1].append(part)
            else:
                choices.append([part])
            after_or = False
    parts = [choice[0] if len(choice) == 1 else Or(tuple(choice)) for choice in choices]
    if len(parts) > 1:
        return And(tuple(parts))
    return parts[0] if parts else None


def _part(lexeme: Lexeme, rest: deque[Lexeme], field: str | None) -> Query | None:
    negated = False
    while lexeme is Mark.MINUS or isinstance(lexeme, Prefix):
        if not rest or rest[0] is Mark.CLOSE:
            return None
        if isinstance(lexeme, Prefix):
            field = lexeme.field
        else:
            negated = True
        lexeme = rest.popleft()
    part: Query | None
    if lexeme is Mark.OPEN:
        part = _group(rest, field)
    elif isinstance(lexeme, Mark):
        part = Text(lexeme.name, field)  # an AND or OR that joins nothing is a word
    elif isinstance(lexeme, Text):
        part = Text(lexeme.text, field, lexeme.quoted) if words(lexeme.text) else None
    else:
        part = lexeme
    return Not(part) if part and negated else part
