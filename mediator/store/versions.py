"""The versions of each site's config, and the repair that waits for the operator."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from mediator.store.database import Database

Kind: TypeAlias = Literal["file", "saved", "repair", "rollback"]
_VERSIONS_KEPT = 50


@dataclass(frozen=True, slots=True)
class Version:
    number: int
    saved: datetime
    kind: Kind
    reason: str
    xml: bytes


@dataclass(frozen=True, slots=True)
class Proposal:
    xml: bytes
    reason: str


def add(db: Database, site: str, now: datetime, kind: Kind, reason: str, xml: bytes) -> None:
    with db.transaction():
        number = db.value("select coalesce(max(number), 0) + 1 from config_versions where site = ?", site)
        sql = "insert into config_versions (site, number, saved, kind, reason, xml) values (?, ?, ?, ?, ?, ?)"
        db.execute(sql, site, number, now.isoformat(), kind, reason, xml)
        db.execute("delete from config_versions where site = ? and number <= ?", site, number - _VERSIONS_KEPT)


def of_site(db: Database, site: str) -> list[Version]:
    """Newest first."""
    rows = db.execute(
        "select number, saved, kind, reason, xml from config_versions where site = ? order by 1 desc", site
    )
    return [Version(number, datetime.fromisoformat(saved), *rest) for number, saved, *rest in rows]


def propose(db: Database, site: str, config_version: str, proposal: Proposal) -> None:
    with db.transaction():
        sql = "insert or replace into proposals (site, config, reason, xml) values (?, ?, ?, ?)"
        db.execute(sql, site, config_version, proposal.reason, proposal.xml)


def proposal(db: Database, site: str, config_version: str) -> Proposal | None:
    """A proposal lapses when the config that it would mend is changed."""
    row = db.execute("select xml, reason from proposals where site = ? and config = ?", site, config_version).fetchone()
    return row and Proposal(*row)


def withdraw(db: Database, site: str) -> None:
    with db.transaction():
        db.execute("delete from proposals where site = ?", site)
