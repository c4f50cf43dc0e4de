"""Telling a page's fixed words, which a rule may rely on, from those of one record."""

import re
from collections.abc import Iterable, Sequence

from wrappers.learn.kinds import letters
from wrappers.learn.scopes import Scope

_MOST_PEERS = 24
_COMMON = 0.6


class Wording:
    def __init__(self, values: Iterable[str], peers: Sequence[Scope]) -> None:
        """`values` are all that is marked in a record, and `peers` are other records."""
        self._values = [value for value in values if len(letters(value).encode()) > 3]
        self._peers = peers[:: len(peers) // _MOST_PEERS + 1]

    def is_fixed(self, words: str) -> bool:
        if any(letters(value) in letters(words) for value in self._values):
            return False
        if not letters(words) or words.rstrip().endswith((":", "：")):
            return True
        pattern = re.compile(r"(?<![A-Za-z])" + r"\W*".join(re.findall(r"\w+", words)) + r"(?![a-z])")
        repeats = sum(bool(pattern.search(peer.text)) for peer in self._peers)
        if any(map(pattern.search, self._values)) and (self._peers or len(words) > 4):
            return repeats > _COMMON * len(self._peers)
        return repeats > 0 or len(self._peers) < 2
