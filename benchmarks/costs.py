"""What a whole process costs. Run as a script, this is the stopwatch."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(command: Sequence[object], output: Path | str = os.devnull) -> Cost:
    """A small process starts the command, because on Linux a child's peak memory begins at its parent's."""
    _compile_as_installed()
    watched = subprocess.run([sys.executable, "-IS", __file__, output, *map(str, command)], capture_output=True)
    if watched.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{watched.stderr.decode(errors='replace')}")
    return Cost(*map(float, watched.stdout.split()))


def by_turns(rounds: int, *contenders: Callable[[], Cost]) -> list[Cost]:
    """Each one's medians. They take turns, so that whatever else the machine does falls on all."""
    costs = [[contender() for contender in contenders] for _ in range(rounds)]
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*costs, strict=True)]


@cache
def _compile_as_installed() -> None:
    """pip compiles the peers to bytecode, but not a checkout."""
    for package in ("frontlist", "web", "mediator", "wrappers"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=2)


def _watch(output: str, *command: str) -> None:
    with Path(output).open("wb") as file:
        started = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=file).pid, 0)
    megabytes = usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)
    sys.exit(bool(status))


if __name__ == "__main__":
    _watch(*sys.argv[1:])
