"""The operator's notification addresses, and the messages that wait for each."""

from dataclasses import dataclass
from datetime import datetime

from mediator.store.database import Database


@dataclass(frozen=True, slots=True)
class Address:
    """All that may be shown of one. The address itself holds passwords and tokens."""

    id: int
    service: str
    added: datetime
    failures: int  # in a row
    retry_at: datetime | None
    waiting: int


def add_address(db: Database, secret: str, service: str, now: datetime) -> int:
    db.execute(
        "insert or ignore into addresses (secret, service, added) values (?, ?, ?)", secret, service, now.isoformat()
    )
    return int(db.value("select id from addresses where secret = ?", secret))


def addresses(db: Database) -> list[Address]:
    sql = (
        "select id, service, added, failures, retry_at, (select count(*) from outbox where address = addresses.id)"
        " from addresses order by id"
    )
    return [
        Address(number, service, datetime.fromisoformat(added), failures, retry and datetime.fromisoformat(retry), left)
        for number, service, added, failures, retry, left in db.execute(sql)
    ]


def secret_of(db: Database, address: int) -> str | None:
    secret: str | None = db.value("select secret from addresses where id = ?", address)
    return secret


def remove_address(db: Database, address: int) -> None:
    db.execute("delete from addresses where id = ?", address)
    db.execute("delete from outbox where address = ?", address)


def note_attempt(db: Database, address: int, failures: int, retry_at: datetime | None) -> None:
    sql = "update addresses set failures = ?, retry_at = ? where id = ?"
    db.execute(sql, failures, retry_at and retry_at.isoformat(), address)


def queue(db: Database, title: str, body: str, now: datetime) -> None:
    """A copy for each address, so that one that fails makes no other hear it twice."""
    sql = "insert into outbox (address, title, body, queued) select id, ?, ?, ? from addresses"
    db.execute(sql, title, body, now.isoformat())


def waiting(db: Database, address: int) -> list[tuple[int, str, str]]:
    """Ids, titles and bodies, oldest first."""
    return db.execute("select id, title, body from outbox where address = ? order by id", address).fetchall()


def remove(db: Database, message: int) -> None:
    db.execute("delete from outbox where id = ?", message)


def drop_older(db: Database, address: int, than: datetime) -> None:
    db.execute("delete from outbox where address = ? and queued < ?", address, than.isoformat())


def is_due(db: Database, now: datetime) -> bool:
    sql = (
        "select 1 from addresses where coalesce(retry_at, '') <= ?"
        " and exists (select 1 from outbox where address = addresses.id)"
    )
    return bool(db.value(sql, now.isoformat()))
