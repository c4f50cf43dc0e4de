"""The tables, as numbered steps. A released step is never edited: a change is a new file."""

from pathlib import Path

from sqlite_utils import Database, Migrations

MIGRATIONS = Migrations("frontlist")


def _register(step: Path) -> None:
    @MIGRATIONS(name=step.stem)
    def run(db: Database) -> None:
        # One by one, as executescript() would commit the migration's transaction.
        for statement in step.read_text(encoding="utf-8").split(";\n"):
            db.execute(statement)


for _step in sorted(Path(__file__).parent.glob("*.sql")):
    _register(_step)
