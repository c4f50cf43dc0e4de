"""Each source's standing, the tallies it is judged by, and the books to fuse again when it changes."""

from collections.abc import Collection, Iterable, Mapping

from mediator.merge.standing import Record, Standing, Standings
from mediator.merge.units import Member
from mediator.store.database import EACH, Database, to_json

_TO_FUSE = "insert or ignore into fusing_queue select book from tallies join listings on id = listing where"
# Adds some listings' tallies to the totals, or with the sign -1 takes them out.
_TO_TOTALS = f"""
    insert into totals
    select source, coalesce(publisher, ''), publisher_key, ?1, ?1 * agreed, ?1 * compared,
        ?1 * (day is not null), ?1 * (day is 1)
    from tallies where listing in {EACH}
    on conflict (source, publisher) do update set
        listings = listings + excluded.listings, agreed = agreed + excluded.agreed,
        compared = compared + excluded.compared, with_day = with_day + excluded.with_day,
        on_the_first = on_the_first + excluded.on_the_first
"""


def load(db: Database) -> Standings:
    rows = db.execute("select source, reliability, publisher, declared, months_only from standings")
    return Standings({row[0]: Standing(row[1], row[2], bool(row[3]), bool(row[4])) for row in rows})


def save(db: Database, source: str, standing: Standing) -> None:
    db.execute("insert or replace into standings values (?, ?, ?, ?, ?)", source, *standing)


def declare(db: Database, source: str, publisher: str | None) -> None:
    """Notes whose own site a config says it is."""
    db.execute("delete from declared_publishers where source = ?", source)
    if publisher:
        db.execute("insert into declared_publishers values (?, ?)", source, publisher)


def declared(db: Database) -> dict[str, str]:
    return dict(db.execute("select source, publisher from declared_publishers"))


def tally(db: Database, members: Iterable[Member], agreement: Mapping[int, tuple[int, int]]) -> None:
    rows = []
    for member in members:
        listing = member.listing
        day = int(listing.published[8:] or 0) if listing.published else 0
        agreed = agreement.get(member.row, (0, 0))
        rows.append((member.row, listing.source, *agreed, day or None, listing.publisher, member.profile.publisher))
    chosen = to_json([row[0] for row in rows])
    db.execute(_TO_TOTALS, -1, chosen)
    db.execute_many("insert or replace into tallies values (?, ?, ?, ?, ?, ?, ?)", rows)
    db.execute(_TO_TOTALS, 1, chosen)


def records(db: Database) -> dict[str, Record]:
    by_publisher = "select source, min(publisher), sum(listings) from totals where listings and publisher != ''"
    in_order = db.execute(f"{by_publisher} group by source, publisher_key order by 3, 2")
    top = {source: (publisher, count) for source, publisher, count in in_order}
    totals = db.execute(
        "select source, sum(agreed), sum(compared), sum(with_day), sum(on_the_first),"
        " sum(listings * (publisher != '')) from totals group by source"
    )
    return {source: Record._make((*counts, *top.get(source, (None, 0)))) for source, *counts in totals}


def queue_shared_books(db: Database, sources: Collection[str]) -> None:
    """The books in which these sources have a vote against another listing."""
    db.execute(
        f"insert or ignore into fusing_queue select book from listings as own where source in {EACH}"
        " and exists (select 1 from listings where book = own.book and id != own.id)",
        to_json(list(sources)),
    )


def queue_books_dated_the_first(db: Database, sources: Collection[str]) -> None:
    if sources:
        db.execute(f"{_TO_FUSE} day = 1 and tallies.source in {EACH}", to_json(list(sources)))


def queue_books_spelling_otherwise(db: Database, publisher_key: str, name: str | None) -> None:
    db.execute(f"{_TO_FUSE} publisher_key = ? and publisher is not ?", publisher_key, name)


def dequeue_books(db: Database, most: int) -> list[int]:
    books = [book for (book,) in db.execute("select book from fusing_queue order by book limit ?", most)]
    db.execute("delete from fusing_queue where book <= ?", max(books, default=0))
    return books
