"""Books that the index has yet to hear of. They are queued in the transaction that changes them."""

from typing import NamedTuple

from mediator.store.database import Database


class QueueState(NamedTuple):
    catalogue: str  # tells this database from any other that an index might have been built from
    acknowledged: int
    last: int


def add(db: Database, book: int) -> None:
    db.execute("insert into index_queue (book) values (?)", book)


def state(db: Database) -> QueueState:
    sql = "select catalogue, acknowledged, coalesce((select max(position) from index_queue), acknowledged)"
    return QueueState(*db.execute(f"{sql} from index_state").fetchone())


def after(db: Database, position: int, limit: int) -> list[tuple[int, int]]:
    """Positions and books, oldest first."""
    sql = "select position, book from index_queue where position > ? order by position limit ?"
    return db.execute(sql, position, limit).fetchall()


def acknowledge(db: Database, position: int) -> None:
    with db.transaction():
        db.execute("delete from index_queue where position <= ?", position)
        db.execute("update index_state set acknowledged = ?", position)
