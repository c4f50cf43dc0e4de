"""`frontlist import` of sellers' claims about books, beside Whoosh alone indexing the same records. In CPU time.

python -m benchmarks.import_speed
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from whoosh import fields, index

from benchmarks.catalogues import CORPUS
from benchmarks.homes import frontlist
from benchmarks.report import Row, print_rows

_CLAIMS = CORPUS / "authors" / "abebooks" / "records.jsonl"
_ROUNDS = 2


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of_import(home: Path, records: Path) -> Cost:
    """Of the whole command, from its start until the index is written."""
    process = subprocess.Popen(frontlist(home, "import", records), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, f"importing {records} failed"
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1))


def _seconds_for_whoosh(folder: str) -> float:
    """Its stock analyser and writer, with the records stored so that a search could show them."""
    started = time.process_time()
    keys = {name: fields.ID(stored=True) for name in ("source", "id", "isbn")}
    schema = fields.Schema(**keys, title=fields.TEXT(stored=True), author=fields.TEXT(stored=True))
    with index.create_in(folder, schema).writer() as writer, _CLAIMS.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            writer.add_document(**record)
    return time.process_time() - started


def run() -> list[Row]:
    ours, theirs = [], []
    for _ in range(_ROUNDS):
        with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
            ours.append(cost_of_import(Path(home), _CLAIMS).seconds)
            theirs.append(_seconds_for_whoosh(folder))
    return [Row("Import, merge and index 33,971 claims", "Whoosh, indexing only", min(ours), min(theirs), target=2)]


if __name__ == "__main__":
    print_rows(run())
