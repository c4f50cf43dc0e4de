"""Shows each format's peak memory, and its CPU time beside that of JSON Lines, in homes of different sizes.

python benchmarks/export_memory.py HOME...
"""

import os
import subprocess
import sys

from mediator.export.formats import FORMATS


def cost(home: str, name: str) -> tuple[float, float]:
    """Megabytes and seconds, as Linux counts them."""
    command = [sys.executable, "-m", "frontlist", "--home", home, "export", "--format", name]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"The export of {home} as {name} failed.")
    return usage.ru_maxrss / 1000, usage.ru_utime + usage.ru_stime


if __name__ == "__main__":
    for home in sys.argv[1:]:
        costs = {name: cost(home, name) for name in FORMATS}
        for name, (megabytes, seconds) in costs.items():
            print(f"{home} {name}: {megabytes:.0f} MB, {seconds:.1f} s, {seconds / costs['jsonl'][1]:.1f} times jsonl")
