"""Telling a page's fixed words, which a rule may rely on, from those of one record."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wrappers.extract.book_page.words import is_label
from wrappers.learn.kinds import letters
from wrappers.learn.scopes import Scope

_FIGURE = re.compile(r"\d[.,]?\d[.,]?\d")  # more than in `ISBN-13`
_MOST_PEERS = 24
_RECURRING, _COMMON = 0.15, 0.6


class Wording:
    def __init__(self, values: Iterable[str], peers: Sequence[Scope]) -> None:
        """`values` are all that is marked in a record, and `peers` are other records."""
        self._values = [value for value in values if len(letters(value).encode()) > 3]
        self._peers = peers[:: len(peers) // _MOST_PEERS + 1]

    def is_fixed(self, words: str) -> bool:
        spelled = letters(words)
        if not spelled or any(letters(value) in spelled for value in self._values):
            return not spelled
        if _FIGURE.search(words):
            return False
        if words.rstrip().endswith((":", "：")):
            # In `Salt Roads: 978…`, the title's last word is no label.
            is_doubtful = any(letters(value).endswith(spelled) for value in self._values)
            return not is_doubtful or is_label(words.strip()) or self.recurs(words)
        if any(map(_pattern(words).search, self._values)) and (self._peers or len(words) > 4):
            return self.recurs(words, _COMMON)
        return not self._peers or self.recurs(words)

    def recurs(self, words: str, share: float = _RECURRING) -> bool:
        return sum(bool(_pattern(words).search(peer.text)) for peer in self._peers) > share * len(self._peers)


@lru_cache(maxsize=1024)
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(r"(?<![A-Za-z])" + r"\W*".join(re.findall(r"\w+", words)) + r"(?![a-z])")
