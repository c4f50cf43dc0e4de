"""`frontlist import` of sellers' claims about books, beside Whoosh alone indexing the same records. In CPU time.

python -m benchmarks.import_speed
"""

import json
import tempfile
import time
from pathlib import Path

from whoosh import fields, index

from benchmarks.catalogues import CORPUS
from benchmarks.costs import Cost, cost_of
from benchmarks.homes import frontlist
from benchmarks.report import Row, print_rows

_CLAIMS = CORPUS / "authors" / "abebooks" / "records.jsonl"
_ROUNDS = 2


def cost_of_import(home: Path, records: Path) -> Cost:
    """Of the whole command, from its start until the index is written."""
    return cost_of(frontlist(home, "import", records))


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
            ours.append(cost_of_import(Path(home), _CLAIMS).cpu_seconds)
            theirs.append(_seconds_for_whoosh(folder))
    return [Row("Import, merge and index 33,971 claims", "Whoosh, indexing only", min(ours), min(theirs), target=2)]


if __name__ == "__main__":
    print_rows(run())
