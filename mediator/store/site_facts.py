"""Figures about one site's listings."""

import json
from datetime import date

from mediator.store.database import Database

COVERED = ("contributors", "isbn", "published", "price", "publisher", "cover", "description")
_SAMPLE = 500


def coverage(db: Database, site: str) -> dict[str, float]:
    """The share of its latest listings that have each field."""
    rows = db.execute("select data from listings where source = ? order by id desc limit ?", site, _SAMPLE)
    sample = [json.loads(data) for (data,) in rows]
    return {name: sum(bool(data.get(name)) for data in sample) / len(sample) for name in COVERED} if sample else {}


def arrival_days(db: Database, site: str) -> list[date]:
    """The days on which its latest listings were first seen, oldest first."""
    latest = "select first_seen from listings where source = ? order by id desc limit ?"
    rows = db.execute(f"select distinct substr(first_seen, 1, 10) from ({latest}) order by 1", site, 10 * _SAMPLE)
    return [date.fromisoformat(day) for (day,) in rows]
