"""The numbers of editions and volumes, in digits, words, Roman or Chinese numerals."""

import re

from wrappers.schema.text import narrow

_CARDINALS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_WORDS = {word: value for words in (_CARDINALS, _ORDINALS) for value, word in enumerate(words.split(), 1)}
_HAN_DIGITS = {
    digit: value for digits in ("一二三四五六七八九十", "壹贰叁肆伍陆柒捌玖拾") for value, digit in enumerate(digits, 1)
} | {"两": 2, "兩": 2, "貳": 2, "參": 3, "陸": 6}
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10}

ROMAN = r"(?:(?=[IVX])X{0,3}(?:IX|IV|V?I{0,3})(?<=[IVX])|[Ⅰ-Ⅻ])"
HAN_NUMBER = rf"[{''.join(_HAN_DIGITS)}]{{1,3}}"
CARDINAL = rf"(?:\d{{1,3}}|{ROMAN}|{_CARDINALS.replace(' ', '|')})"
ORDINAL = rf"(?:\d{{1,2}}(?:st|nd|rd|th)|{_ORDINALS.replace(' ', '|')})"


def read_number(text: str) -> int | None:
    text = narrow(text).lower()
    if digits := re.match(r"\d{1,4}", text):
        return int(digits[0])
    if text and set(text) <= _ROMAN_DIGITS.keys():
        values = [_ROMAN_DIGITS[digit] for digit in text]
        following = [*values[1:], 0]
        return sum(-value if value < after else value for value, after in zip(values, following, strict=True))
    if text and set(text) <= _HAN_DIGITS.keys():
        total = 0
        for value in map(_HAN_DIGITS.__getitem__, text):
            total = (total or 1) * 10 if value == 10 else total + value
        return total
    return _WORDS.get(text)
