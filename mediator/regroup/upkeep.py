"""Working off what changed listings leave to do. The work is queued in the store, so a crash loses none of it."""

from collections import defaultdict

from mediator.merge.standing import judge
from mediator.regroup.surroundings import Surroundings
from mediator.regroup.writing import fused, write
from mediator.store import blocks, books, listings, standings
from mediator.store.database import Database

_AT_ONCE = 300


def regroup(db: Database) -> None:
    """Matches the listings that are new or have changed."""
    while True:
        with db.transaction():
            families = blocks.dequeue(db, _AT_ONCE)
            if not families:
                return
            _regroup(db, set(families))


def settle(db: Database) -> None:
    """For the end of a crawl or import: also judges the sources, and fuses again where that makes a difference."""
    regroup(db)
    with db.transaction():
        _judge_sources(db)
    while True:
        with db.transaction():
            ids = standings.dequeue_books(db, _AT_ONCE)
            if not ids:
                return
            _fuse_again(db, ids)


def _regroup(db: Database, families: set[int]) -> None:
    around = Surroundings(db)
    keys, old_keys = around.keys(families), blocks.keys_of(db, families)
    changed = set(around.stored)
    every_key = old_keys.union(*keys.values())
    before = blocks.members(db, every_key)
    blocks.replace_keys(db, keys)
    after = around.blocks(every_key)
    # Former neighbours may have been held back by these listings, and a key that has just become crowded, or ceased
    # to be, changes what its families are compared with.
    disturbed = [block for key, block in before.items() if key in old_keys or key not in after]
    disturbed += [block for key, block in after.items() if key not in before]
    write(db, around.grouped(families.union(*disturbed)), around.stored, changed)


def _judge_sources(db: Database) -> None:
    old, declared = standings.load(db), standings.declared(db)
    judged = {source: judge(record, declared.get(source)) for source, record in standings.records(db).items()}
    changed = {source: standing for source, standing in judged.items() if standing != old.of(source)}
    for source, standing in changed.items():
        standings.save(db, source, standing)
    standings.queue_shared_books(db, changed)
    redated = [source for source, standing in changed.items() if standing.months_only != old.of(source).months_only]
    standings.queue_books_dated_the_first(db, redated)
    spellings = standings.load(db).spellings
    for key in {*spellings, *old.spellings}:
        if spellings.get(key) != old.spellings.get(key):
            standings.queue_books_spelling_otherwise(db, key, None if key in old.spellings else spellings[key])


def _fuse_again(db: Database, ids: list[int]) -> None:
    trust = standings.load(db)
    by_book = defaultdict(list)
    for stored in listings.by_books(db, ids):
        by_book[stored.book or 0].append(stored)
    for book_id, own in by_book.items():
        books.save_if_changed(db, fused(own, book_id, own[0].work or 0, trust))
