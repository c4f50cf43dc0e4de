"""What each listing used to cost."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from mediator.store.database import EACH, Database, to_json
from wrappers.schema.types import Price


class PastPrice(NamedTuple):
    price: Price
    until: datetime


def add(db: Database, row: int, price: Price, until: datetime) -> None:
    sql = "insert into past_prices (listing, until, amount, currency) values (?, ?, ?, ?)"
    db.execute(sql, row, until.isoformat(), f"{price.amount:f}", price.currency)


def history(db: Database, rows: Collection[int]) -> dict[int, list[PastPrice]]:
    """The latest first."""
    past = defaultdict(list)
    sql = f"select listing, until, amount, currency from past_prices where listing in {EACH} order by rowid desc"
    for row, until, amount, currency in db.execute(sql, to_json(list(rows))):
        past[row].append(PastPrice(Price(Decimal(amount), currency), datetime.fromisoformat(until)))
    return past
