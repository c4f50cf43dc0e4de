"""The books that came after their site's first crawl or import."""

from collections.abc import Collection

from mediator.store.database import EACH, Database, to_json

# For a query that has the listing as `own`. Once its book is merged with an older one, it is no longer news.
IS_OLDEST = "not exists (select 1 from listings where book = own.book and id < own.id)"


def after(db: Database, listing: int = 0) -> dict[int, int]:
    """Each book with the listing that brought it, in order of arrival."""
    sql = (
        "select own.book, own.id from arrivals cross join listings own on own.id = listing"
        f" where listing > ? and {IS_OLDEST} order by listing"
    )
    return dict(db.execute(sql, listing))


def last_listing(db: Database) -> int:
    return int(db.value("select max(id) from listings") or 0)


def oldest_listings(db: Database, books: Collection[int]) -> dict[int, int]:
    return dict(db.execute(f"select book, min(id) from listings where book in {EACH} group by 1", to_json(list(books))))
