"""Cuts text into the words that are indexed and sought.

Scripts written without spaces are cut into single characters, and their words are found as phrases.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias

import regex

from mediator.search.syntax import Text
from wrappers.schema.text import fold

Phrase: TypeAlias = tuple[str, ...]

PIECES_REMEMBERED = 50_000  # what stands between two spaces is analysed once, since most of it recurs
_LONGEST_WORD = 64
_UNSPACED = r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}ー]&&[\p{L}\p{N}\p{M}]]"
_LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}--ʼ]"
_WORD = rf"{_LETTER}+(?:['’‘ʼ`]{_LETTER}+)*(?:\+\+|(?<=(?<!{_LETTER})[a-z])[#♯])?"
# A chunk is a run of unspaced script, or words tied together as in node.js and e-mail.
CHUNK = regex.compile(rf"({_UNSPACED}+)|{_WORD}(?:[-‐._&]{_WORD})*", regex.V1)
# Most of what stands between two spaces is this: one token, which needs none of the rules.
PLAIN_WORD = re.compile(rf"[(\"“]?([a-z]{{1,{_LONGEST_WORD}}})[.,;:!?)\"”]*")
_WORDS = regex.compile(_WORD, regex.V1)
_VERSIONED = regex.compile(r"([a-z]{3,})([0-9]+)")
_ELIDED = regex.compile(r"(?:\p{L}|qu|dell|all)['’‘ʼ`](\p{L}{3,})")
_SPELLING = str.maketrans("♯", "#", "'’‘ʼ`")


class Token(NamedTuple):
    word: str
    start: int
    end: int
    # Other words that find it, each with the number of tokens it stands for: nodejs, or the reilly of O'Reilly.
    aliases: tuple[tuple[str, int], ...] = ()


def tokens(folded: str) -> Iterator[Token]:
    for chunk in CHUNK.finditer(folded):
        at = chunk.start()
        if chunk[1]:
            for offset, character in enumerate(chunk[1], at):
                yield Token(character, offset, offset + 1)
        else:
            for word, start, end, aliases in spaced_tokens(chunk[0]):
                yield Token(word, at + start, at + end, aliases)


def words(text: str) -> Phrase:
    return tuple(chain.from_iterable(map(_words, fold(text).split())))


@lru_cache(maxsize=PIECES_REMEMBERED)
def _words(piece: str) -> Phrase:
    found: list[str] = []
    for chunk in CHUNK.finditer(piece):
        found += chunk[1] or [token.word for token in spaced_tokens(chunk[0])]
    return tuple(found)


@lru_cache(maxsize=1024)
def clauses(text: Text) -> tuple[tuple[Phrase, ...], ...]:
    """What a book must hold to match: one phrase, at least, of every clause."""
    if text.quoted:
        return ((words(text.text),),)
    found: list[tuple[Phrase, ...]] = []
    for chunk in CHUNK.finditer(fold(text.text)):
        if chunk[1]:
            found += _unspaced_clauses(chunk[1])
        else:
            phrase = tuple(token.word for token in spaced_tokens(chunk[0]))
            found.append((phrase, (_joined(phrase),)) if _can_join(phrase) else (phrase,))
    return tuple(dict.fromkeys(found))


def _unspaced_clauses(run: str) -> list[tuple[Phrase, ...]]:
    """Nothing marks where the words of 刘慈欣三体 end, so each character need only be found beside one neighbour."""
    pairs: list[Phrase] = list(pairwise(run))
    if not pairs:
        return [((run,),)]
    return [tuple(pairs[max(at - 1, 0) : at + 1]) for at in range(len(run))]


@lru_cache(maxsize=PIECES_REMEMBERED)
def spaced_tokens(chunk: str) -> tuple[Token, ...]:
    found: list[Token] = []
    for word in _WORDS.finditer(chunk):
        start, end = word.span()
        if versioned := _VERSIONED.fullmatch(word[0]):
            name, number = versioned[1][:_LONGEST_WORD], versioned[2][:_LONGEST_WORD]
            middle = start + versioned.end(1)
            found += [Token(name, start, middle), Token(number, middle, end)]
        else:
            elided = _ELIDED.fullmatch(word[0])
            aliases = ((elided[1][:_LONGEST_WORD], 1),) if elided else ()
            found.append(Token(word[0].translate(_SPELLING)[:_LONGEST_WORD], start, end, aliases))
    phrase = tuple(token.word for token in found)
    if _can_join(phrase):
        found[0] = found[0]._replace(aliases=(*found[0].aliases, (_joined(phrase), len(phrase))))
    return tuple(found)


def _can_join(phrase: Phrase) -> bool:
    return len(phrase) > 1 and not phrase[0].isdigit()  # 3.0 is not 30


def _joined(phrase: Phrase) -> str:
    return "".join(phrase)[:_LONGEST_WORD]
