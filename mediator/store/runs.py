"""Each site's recent crawls."""

import json
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from typing import Any, Literal, TypeAlias

from mediator.store.database import Database, to_json

# A run that ends `offline` says nothing of its site, and is not kept.
Outcome: TypeAlias = Literal["ok", "empty", "down", "blocked", "changed", "failed", "offline"]
_RUNS_KEPT = 100
_WARNINGS_KEPT = 20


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
    outcome: Outcome = "ok"
    page_sizes: tuple[int, ...] = ()
    repair: str | None = None  # what was mended just before it


_COLUMNS = ", ".join(Run.__slots__)


def add(db: Database, run: Run) -> None:
    values = astuple(replace(run, warnings=run.warnings[:_WARNINGS_KEPT]))
    with db.transaction():
        db.execute(f"insert into runs ({_COLUMNS}) values ({', '.join('?' * len(values))})", *map(_stored, values))
        db.execute(
            "delete from runs where site = ?1"
            " and id <= (select id from runs where site = ?1 order by id desc limit 1 offset ?2)"
            " and id is not (select max(id) from runs where site = ?1 and error is null)",
            *(run.site, _RUNS_KEPT),
        )


def recent(db: Database, site: str) -> list[Run]:
    """Newest first. The last good run is among them, however long ago it was."""
    rows = db.execute(f"select {_COLUMNS} from runs where site = ? order by id desc", site)
    return [_run(dict(zip(Run.__slots__, row, strict=True))) for row in rows]


def _stored(value: object) -> object:
    match value:
        case datetime():
            return value.isoformat()
        case tuple():
            return to_json(value)
        case str():
            return value.encode(errors="replace").decode()
    return value


def _run(row: dict[str, Any]) -> Run:
    row |= {name: datetime.fromisoformat(row[name]) for name in ("started", "finished")}
    row |= {name: tuple(json.loads(row[name])) for name in ("warnings", "page_sizes")}
    return Run(**row)
