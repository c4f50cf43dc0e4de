"""The tables, as numbered steps. A released step is never edited: a change is a new file."""

from functools import partial
from pathlib import Path

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("frontlist")


def _run(step: Path, db: Database) -> None:
    # One by one, as executescript() would commit the migration's transaction.
    for statement in step.read_text(encoding="utf-8").split(";\n"):
        db.execute(statement)


for _step in sorted(Path(__file__).parent.glob("*.sql")):
    MIGRATIONS(name=_step.stem)(partial(_run, _step))
