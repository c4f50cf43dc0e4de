"""`frontlist --help` beside Python doing nothing.

python -m benchmarks.start_up
"""

import sys
from functools import partial

from benchmarks.costs import by_turns, cost_of
from benchmarks.report import Row, print_rows

_ROUNDS = 15
_ALLOWED_SECONDS = 0.15


def run() -> list[Row]:
    commands = ([sys.executable, "-m", "frontlist", "--help"], [sys.executable, "-c", "pass"])
    ours, python = by_turns(_ROUNDS, *(partial(cost_of, command) for command in commands))
    peer = f"`python -c pass` and {_ALLOWED_SECONDS} s"
    return [Row("`frontlist --help`", peer, ours.seconds, python.seconds + _ALLOWED_SECONDS, target=1)]


if __name__ == "__main__":
    print_rows(run())
