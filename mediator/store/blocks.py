"""The keys under which families of listings meet, and the families that have yet to be matched."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from mediator.store.database import EACH, Database, to_json

LARGEST_BLOCK = 40  # a key that more families share says too little to be worth comparing them


def enqueue(db: Database, families: Iterable[int]) -> None:
    db.execute_many("insert or ignore into regroup_queue (family) values (?)", [(family,) for family in families])


def dequeue(db: Database, most: int) -> list[int]:
    rows = db.execute("select position, family from regroup_queue order by position limit ?", most).fetchall()
    if rows:
        db.execute("delete from regroup_queue where position <= ?", rows[-1][0])
    return [family for _, family in rows]


def keys_of(db: Database, families: Collection[int]) -> set[int]:
    return {key for (key,) in db.execute(f"select key from match_keys where family in {EACH}", to_json(list(families)))}


def replace_keys(db: Database, keys: Mapping[int, Collection[int]]) -> None:
    db.execute(f"delete from match_keys where family in {EACH}", to_json(list(keys)))
    rows = sorted((key, family) for family, its_keys in keys.items() for key in its_keys)
    db.execute_many("insert into match_keys (key, family) values (?, ?)", rows)


def members(db: Database, keys: Collection[int]) -> dict[int, list[int]]:
    """The families under each key, crowded keys left out. However crowded, a key costs a bounded look."""
    sql = (
        "with wanted as materialized (select value from json_each(?)"
        " where (select 1 from match_keys where match_keys.key = value limit 1 offset ?) is null)"
        " select key, family from wanted cross join match_keys on key = value"
    )
    blocks: defaultdict[int, list[int]] = defaultdict(list)
    for key, family in db.execute(sql, to_json(sorted(keys)), LARGEST_BLOCK):
        blocks[key].append(family)
    return dict(blocks)
