"""Cuts: regexes and splits that take a value out of a longer text. They hold labels and signs, never values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from wrappers.learn.atoms.wording import Wording
from wrappers.learn.kinds import SPELLINGS, YEAR, kind_of, letters

_LABEL = re.compile(r"([^\W\d_]+(?:[ -]?\d\d(?= ?[:：]))?)(\W*)$")
_SIGNS_BEFORE = re.compile(r"([^\w ]) ?$")
_SIGNS_AFTER = re.compile(r" ?([^\w ]) ?")
_WORD_AFTER = re.compile(r" ?[^\w\s]? ?[^\W\d_]{1,20}")
_FIGURE = r"[$£€¥￥]?\d"  # how a date, a price or a count begins
_COLONS = (":", "：")


class Cut(NamedTuple):
    regex: str | None = None
    split: str | None = None
    risk: float = 0
    is_whole: bool = False  # it cuts nothing off, but lets only one kind of text through


class _Edge(NamedTuple):
    regex: str
    risk: float
    fixed: bool = True  # it picks one place in the text by itself


@dataclass(frozen=True)
class Cutter:
    wording: Wording
    is_words: bool  # the field holds names, even where one looks like a number

    def cuts(self, text: str, spans: Sequence[tuple[int, int]]) -> list[Cut]:
        """Ways to get these parts of the text, the least risky first. Each has yet to be tried."""
        start, end = spans[0][0], spans[-1][1]
        before, value, after = text[:start], text[start:end], text[end:]
        gaps = list(dict.fromkeys(text[left[1] : right[0]] for left, right in pairwise(spans)))
        found = [*self._by_edges(before, value, after), *(() if self.is_words else self._by_kind(before, value, after))]
        if not letters(before + after):
            found.append(Cut(risk=0.9 if before or after else 0))
        if gaps:
            found = list(self._splitting(found, gaps, before))
        return sorted(dict.fromkeys(found), key=lambda cut: cut.risk)

    def _splitting(self, whole: list[Cut], gaps: list[str], before: str) -> Iterator[Cut]:
        if not all(gaps) or max(map(len, gaps)) > 8:
            return
        if len(gaps) == 1:
            sign = gaps[0] if letters(gaps[0]) else gaps[0].strip() or gaps[0]
            yield from (cut._replace(split=sign, risk=cut.risk + 0.2) for cut in whole)
        if self.wording.is_fixed(before):
            opening = f"(?:^{_escape(before)})?" if before else ""
            yield Cut(f"{opening}(.+?)(?:{'|'.join(map(_escape, sorted(gaps, key=len, reverse=True)))}|$)", risk=1.2)

    def _by_edges(self, before: str, value: str, after: str) -> Iterator[Cut]:
        if not before and not after:
            return
        sign = found[1] if (found := _SIGNS_BEFORE.search(before)) else ""
        rights = list(self._right_edges(value, after))
        for left in self._left_edges(before):
            for right in rights:
                if left.fixed:
                    rest = "(.+)" if right.regex == "$" else f"(.+?){right.regex}"
                    yield Cut(left.regex + rest, risk=0.3 + left.risk + right.risk)
                elif right.fixed and sign not in value:
                    yield Cut(f"{left.regex}([^{_class(sign)}]+?){right.regex}", risk=0.3 + left.risk + right.risk)
        if not before and (found := _SIGNS_AFTER.match(after)) and found[1] not in value:
            # The first part may be left out, and then the next one is followed by a figure.
            yield Cut(rf"^([^{_class(found[1])}]+){_escape(found[1])} ?[^\d $£€¥￥]", risk=0.9)

    def _left_edges(self, before: str) -> Iterator[_Edge]:
        if not letters(before):
            yield _Edge(f"^[{_class(before)}]*" if before else "^", 0)
            return
        if (label := _LABEL.search(before)) and self.wording.is_fixed(label[0]):
            colon = label[2].strip() in _COLONS
            is_short = len(before) <= 30 and "\n" not in before.strip() and not re.search(r"\d{3}", before)
            if is_short and self.wording.is_fixed(before):
                yield _Edge(rf"^(?:{_escape(before.rstrip())})?\s*", 0.25 if colon else 0.5 + 0.3 * before.count(" "))
            words = _escape(label[0].rstrip())
            if colon or not label[0].isascii():
                yield _Edge(rf"{words}\s*", 0.1 if colon else 1.1)
            else:  # `by` also ends `Abby`
                space = r"\s" if before.endswith(" ") else r"\s*"
                yield _Edge(f"^{words}{space}", 0.6) if before == label[0] else _Edge(rf"(?:^|\W){words}{space}", 1.1)
        if found := _SIGNS_BEFORE.search(before):
            sign, others, count = _escape(found[1]), f"[^{_class(found[1])}]*", before.count(found[1])
            skipped = f"{others}{sign}" if count == 1 else f"(?:{others}{sign}){{{count}}}"
            yield _Edge(rf"^{skipped}\s*", 0.2 + 0.45 * count)
            yield _Edge(rf"{sign}\s*", 0.5, fixed=False)
            yield _Edge(rf"(?:^|{sign})\s*", 0.55, fixed=False)
            for spelling in _spellings(before[: found.start()].split(found[1])[-1].strip()):
                yield _Edge(rf"{spelling}\s*{sign}\s*", 0.9)
        elif before.endswith(" "):
            yield _Edge(rf"^(?:\S+\s+){{{len(before.split())}}}", 1.2 + 0.25 * len(before.split()))

    def _right_edges(self, value: str, after: str) -> Iterator[_Edge]:
        if not letters(after):
            yield _Edge(f"[{_class(after)}]*$" if after else "$", 0)
            if not after and "\n" not in value:
                yield _Edge(r"(?:\n|$)", 0.1, fixed=False)
                yield _Edge(r"(?:\s\S+：|$)", 0.4, fixed=False)
            return
        if found := _SIGNS_AFTER.match(after):
            yield from _at_sign(found, after)
        elif " " not in value:
            yield _Edge(r"(?:\s|$)", 1.0, fixed=False)
        if word := _WORD_AFTER.match(after):
            colon = after[word.end() :].lstrip()[:1]
            if colon in _COLONS and word[0].startswith(" "):
                yield _Edge(rf"(?:\s\S+{colon}|$)", 0.22 if colon == "：" else 0.4, fixed=False)
            if self.wording.is_fixed(word[0] + colon * (colon in _COLONS)):
                yield _Edge(f"(?:{_escape(word[0])}|$)", 0.25 if colon in _COLONS else 1.0, fixed=False)
                yield _Edge(_escape(word[0]), 1.1)

    def _by_kind(self, before: str, value: str, after: str) -> Iterator[Cut]:
        """A date or a price is known by its looks, wherever optional parts have pushed it."""
        kind = kind_of(value)
        spellings = [re.sub(r"\d+", r"\\d+", _escape(value))] if kind == "code" else _spellings(value)
        risk = 0.9 if kind in ("number", "code") or not (before or after) else 0.55
        for spelling in spellings:
            yield Cut(spelling, risk=risk)
            if not (before or after) and kind in ("date", "isbn"):
                yield Cut(f"^{spelling}$", risk=0.45, is_whole=True)
            yield Cut(f"^.*?({spelling})", risk=risk + 0.2)
            for left in self._left_edges(before) if before else ():
                yield Cut(f"{left.regex}({spelling})", risk=risk + left.risk - 0.2 * (0 < left.risk < 0.2))
        found = _SIGNS_BEFORE.search(before)
        if kind == "date" and found and found[1] not in value and re.match(YEAR, value):
            yield Cut(rf"{_escape(found[1])}\s*({YEAR}[^{_class(found[1])}]*)", risk=risk + 0.15)


def _at_sign(found: re.Match[str], after: str) -> Iterator[_Edge]:
    sign, others, count = _escape(found[1]), f"[^{_class(found[1])}]*", after.count(found[1])
    yield _Edge(f"(?:{_escape(found[0])}|$)", 0.2, fixed=False)
    yield _Edge(rf"\s*(?:{sign}|$)", 0.3, fixed=False)
    rest = f"{sign}{others}" if count == 1 else f"(?:{sign}{others}){{{count}}}"
    yield _Edge(rf"\s*{rest}$", 0.3 + 0.2 * count)
    if count == 1:
        yield _Edge(rf"\s*(?:{rest})?$", 0.45)
    if re.match(_FIGURE, after[found.end() :]):
        yield _Edge(rf"\s*{sign}\s*{_FIGURE}.*", 0.28)
    if found[1] == ",":  # it goes on as a sentence does, which may also end here
        yield _Edge(r"(?:, |\. |\.?$)", 0.5, fixed=False)


def _escape(text: str) -> str:
    """Only what must be, in a form that XQuery reads too."""
    return re.sub(r"[\\.^$*+?()\[\]{}|]", r"\\\g<0>", text).replace("\n", r"\n")


def _class(signs: str) -> str:
    return re.sub(r"[\\\[\]^-]", r"\\\g<0>", "".join(dict.fromkeys(signs))).replace("\n", r"\n")


def _spellings(value: str) -> list[str]:
    return [spelling for spelling in SPELLINGS.get(kind_of(value), ()) if re.fullmatch(spelling, value)]
