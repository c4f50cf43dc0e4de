"""Text made fit to store, and text made fit to compare."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

# The zero-width joiner and non-joiner stay: Persian, Indic scripts and emoji are spelt with them.
_JUNK = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LATIN_ACCENTS = re.compile(r"(?<=[a-zøæı])[\u0300-\u036f]+")
_LETTERS_THAT_DO_NOT_DECOMPOSE = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}


def clean(text: str) -> str:
    """One line with single spaces, free of what is invisible or illegal in XML."""
    return " ".join((text if text.isprintable() else _JUNK.sub("", text)).split())


def clean_paragraphs(text: str) -> str:
    """Like `clean`, but each line stays a line. Blank ones are dropped."""
    return "\n".join(filter(None, map(clean, text.splitlines())))


def narrow(text: str) -> str:
    """Full-width digits, letters and punctuation as their plain forms."""
    return unicodedata.normalize("NFKC", text)


def fold(text: str) -> str:
    """The form in which case, width, Latin accents and the two Chinese scripts no longer differ."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFD", narrow(text).casefold())
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", decomposed)).translate(_PLAIN_CHARACTERS)


class _PlainCharacters(dict[int, str]):
    """Simplifies one character at a time, so that a word folds the same alone and inside a title."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if 0x3400 <= code <= 0x9FFF or 0x20000 <= code <= 0x323AF:
            simplify = _simplifier()
            # Twice, because a few simplified forms are also the traditional form of another character.
            character = simplify(simplify(character))
        self[code] = character
        return character


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


_PLAIN_CHARACTERS = _PlainCharacters({ord(letter): plain for letter, plain in _LETTERS_THAT_DO_NOT_DECOMPOSE.items()})
