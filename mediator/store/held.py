"""The pages of each site's last run that failed verification."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from mediator.store.database import Database, to_json
from mediator.verify.gate import Suspect
from wrappers.walk.entries import Entry

_SOURCE_CHARACTERS = 1_000_000


@dataclass(frozen=True, slots=True)
class HeldPage:
    id: int
    address: str
    findings: list[str]
    entries: list[Entry]


def keep(db: Database, site: str, suspects: Sequence[Suspect]) -> None:
    """In the place of those held before."""
    db.execute("delete from held_pages where site = ?", site)
    for suspect in suspects:
        harvest = suspect.harvest
        entries = [asdict(replace(entry, page=None, found={})) for entry in harvest.entries]
        source = harvest.source.text[:_SOURCE_CHARACTERS] if harvest.source else ""
        db.execute(
            "insert into held_pages (site, address, findings, entries, source) values (?, ?, ?, ?, ?)",
            *(site, harvest.page, to_json(list(map(str, suspect.findings))), to_json(entries), to_json(source)),
        )


def of_site(db: Database, site: str) -> list[HeldPage]:
    rows = db.execute("select id, address, findings, entries from held_pages where site = ? order by id", site)
    return [
        HeldPage(number, address, json.loads(findings), [Entry(**entry) for entry in json.loads(entries)])
        for number, address, findings, entries in rows
    ]


def count(db: Database, site: str) -> int:
    return int(db.value("select count(*) from held_pages where site = ?", site))


def source(db: Database, site: str, number: int) -> str | None:
    text = db.value("select source from held_pages where site = ? and id = ?", site, number)
    return text and str(json.loads(text))
