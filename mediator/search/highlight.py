"""Marks what a query found in a text. The runs are the original text, and hold no markup."""

from collections.abc import Iterator

import regex

from mediator.search.analysis import Token, clauses, tokens
from mediator.search.fields import phrase_starts, places, term, terms
from mediator.search.syntax import Query, sought_texts
from wrappers.schema.text import fold

_GRAPHEME = regex.compile(r"\X")
_LONGEST_WORD_KEPT_WHOLE = 20


def highlight(query: Query, text: str, field: str = "title") -> list[tuple[str, bool]]:
    return _runs(text, _spans(query, text, field), 0, len(text))


def excerpt(query: Query, text: str, length: int = 220) -> list[tuple[str, bool]]:
    """At most `length` characters of a description around the first match, and an ellipsis where it is cut."""
    spans = _spans(query, text, "description")
    first_match, match_end = spans[0] if spans else (0, 0)
    start = max(0, min(first_match - length // 4, len(text) - length))
    end = min(len(text), start + length)
    if start > 0:
        start = text.find(" ", start - 1, min(first_match, start + _LONGEST_WORD_KEPT_WHOLE)) + 1 or start
    if end < len(text):
        space = text.rfind(" ", max(match_end, start + 1, end - _LONGEST_WORD_KEPT_WHOLE), end + 1)
        end = space if space > 0 else end
    ellipsis = [("…", False)]
    return (ellipsis if start else []) + _runs(text, spans, start, end) + (ellipsis if end < len(text) else [])


def _runs(text: str, spans: list[tuple[int, int]], at: int, stop: int) -> list[tuple[str, bool]]:
    runs = []
    for start, end in spans:
        if start < stop:
            runs += [(text[at:start], False), (text[start : min(end, stop)], True)]
            at = end
    runs.append((text[at:stop], False))
    return [run for run in runs if run[0]]


def _spans(query: Query, text: str, field: str) -> list[tuple[int, int]]:
    """The matched stretches of the original text, in order and apart."""
    sought = [part for part in sought_texts(query) if part.field in (None, field)]
    if not sought:
        return []
    folded, origins = _fold_with_origins(text)
    merged: list[tuple[int, int]] = []
    phrases = {terms(phrase, field) for part in sought for clause in clauses(part) for phrase in clause}
    for first, last in sorted(_folded_spans(phrases, list(tokens(folded)), field)):
        start, end = origins[first][0], origins[last - 1][1]
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def _folded_spans(phrases: set[tuple[str, ...]], found: list[Token], field: str) -> Iterator[tuple[int, int]]:
    where = places([found], field)
    for phrase in phrases:
        for start in phrase_starts(where, phrase):
            last = start + len(phrase) - 1
            widths = [width for alias, width in found[last].aliases if term(alias, field) == phrase[-1]]
            yield found[start].start, found[last + max(widths, default=1) - 1].end


def _fold_with_origins(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The folded text, and for each of its characters the stretch of the original that it came from."""
    pieces: list[str] = []
    origins: list[tuple[int, int]] = []
    for grapheme in _GRAPHEME.finditer(text):
        piece = " " if grapheme[0].isspace() else fold(grapheme[0])
        pieces.append(piece)
        origins += [grapheme.span()] * len(piece)
    return "".join(pieces), origins
