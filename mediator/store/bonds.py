"""Why listings were joined, the pairs left in doubt, and the operator's rulings."""

import json
from collections.abc import Collection, Iterable
from itertools import product
from typing import Literal, TypeAlias

from mediator.merge.grouping import Bond, Grouping
from mediator.store.database import EACH, Database, to_json

Scope: TypeAlias = Literal["book", "work"]

_COLUMNS = "listing, other, points, clues"


def replace(db: Database, rows: Collection[int], grouping: Grouping) -> None:
    db.execute(f"delete from bonds where listing in {EACH}", to_json(list(rows)))
    for doubtful, bonds in enumerate((grouping.bonds, grouping.doubts)):
        db.execute_many(
            f"insert into bonds ({_COLUMNS}, doubtful) values (?, ?, ?, ?, ?)",
            [(bond.row, bond.other, bond.points, to_json(bond.clues), doubtful) for bond in bonds],
        )


def among(db: Database, rows: Collection[int]) -> list[Bond]:
    return _bonds(db, f"listing in {EACH} and not doubtful", to_json(list(rows)))


def doubts(db: Database, offset: int, limit: int) -> list[Bond]:
    """The likeliest first."""
    return _bonds(db, "doubtful order by points desc, listing, other limit ? offset ?", limit, offset)


def doubt_count(db: Database) -> int:
    return int(db.value("select count(*) from bonds where doubtful"))


def rule(db: Database, rows: Iterable[int], others: Iterable[int], scope: Scope, same: bool) -> None:
    """It replaces any earlier ruling on the same listings, and is stored from both sides."""
    pairs = [(a, b, scope, same) for pair in product(rows, others) for a, b in (pair, pair[::-1])]
    db.execute_many("insert or replace into rulings (listing, other, scope, same) values (?, ?, ?, ?)", pairs)


def rulings_on(db: Database, rows: Collection[int]) -> list[tuple[int, int, Scope, bool]]:
    sql = f"select listing, other, scope, same from rulings where listing in {EACH}"
    return db.execute(sql, to_json(list(rows))).fetchall()


def _bonds(db: Database, condition: str, *parameters: object) -> list[Bond]:
    rows = db.execute(f"select {_COLUMNS} from bonds where {condition}", *parameters)
    return [Bond(row, other, points, tuple(map(tuple, json.loads(clues)))) for row, other, points, clues in rows]
