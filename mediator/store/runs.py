"""Each site's recent crawls."""

import json
from dataclasses import dataclass
from datetime import datetime

from mediator.store.database import Database, to_json

_RUNS_KEPT = 100
_WARNINGS_KEPT = 20
_COLUMNS = "site, config, started, finished, found, added, changed, error, warnings, warning_count"


@dataclass(frozen=True, slots=True)
class Run:
    site: str
    config: str  # the version of the config that it ran
    started: datetime
    finished: datetime
    found: int = 0
    added: int = 0
    changed: int = 0
    error: str | None = None
    warnings: tuple[str, ...] = ()
    warning_count: int = 0


def add(db: Database, run: Run) -> None:
    with db.transaction():
        db.execute(
            f"insert into runs ({_COLUMNS}) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(run.site, run.config, run.started.isoformat(), run.finished.isoformat()),
            *(run.found, run.added, run.changed, run.error and run.error.encode(errors="replace").decode()),
            *(to_json(run.warnings[:_WARNINGS_KEPT]), run.warning_count),
        )
        db.execute(
            "delete from runs where site = ?1"
            " and id <= (select id from runs where site = ?1 order by id desc limit 1 offset ?2)"
            " and id is not (select max(id) from runs where site = ?1 and error is null)",
            *(run.site, _RUNS_KEPT),
        )


def recent(db: Database, site: str) -> list[Run]:
    """Newest first. The last good run is among them, however long ago it was."""
    rows = db.execute(f"select {_COLUMNS} from runs where site = ? order by id desc", site)
    return [
        Run(
            site,
            config,
            datetime.fromisoformat(started),
            datetime.fromisoformat(finished),
            found,
            added,
            changed,
            error,
            tuple(json.loads(warnings)),
            warning_count,
        )
        for _, config, started, finished, found, added, changed, error, warnings, warning_count in rows
    ]
