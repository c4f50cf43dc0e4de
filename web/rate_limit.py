"""How often one visitor, and all visitors together, may do a costly thing."""

import time
from collections import deque
from collections.abc import Callable
from math import ceil


class RateLimit:
    """A sliding window. The limit for everyone also bounds its memory, however many addresses visitors have."""

    def __init__(
        self, each: int, everyone: int, seconds: float = 60, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._each, self._everyone, self._seconds, self._clock = each, everyone, seconds, clock
        self._turns: deque[tuple[float, str]] = deque()

    def take_turn(self, visitor: str) -> int:
        """0 if the visitor may go ahead; otherwise the seconds to wait."""
        now = self._clock()
        while self._turns and self._turns[0][0] <= now - self._seconds:
            self._turns.popleft()
        own = [turn for turn in self._turns if turn[1] == visitor]
        for turns, most in ((own, self._each), (self._turns, self._everyone)):
            if len(turns) >= most:
                return ceil(turns[0][0] + self._seconds - now)
        self._turns.append((now, visitor))
        return 0

    def give_back(self, visitor: str) -> None:
        """The visitor's last turn does not count."""
        if turn := next((turn for turn in reversed(self._turns) if turn[1] == visitor), None):
            self._turns.remove(turn)
