"""When to come back. Pure functions."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from mediator.store.runs import Run
from wrappers.schema.types import Listing

_FIRST_RETRY = timedelta(minutes=5)
_FULL_WALK_EVERY = timedelta(days=7)
_REFRESH_FORTHCOMING_AFTER = timedelta(days=7)


def next_crawl(every: timedelta, config_version: str, runs: Sequence[Run], now: datetime) -> datetime:
    """`runs` are newest first. A new or edited config is due at once; failures are retried ever more slowly."""
    if not runs or runs[0].config != config_version:
        return now
    failures = len(list(takewhile(lambda run: run.error, runs)))
    wait = min(every, _FIRST_RETRY * 2 ** min(failures - 1, 16)) if failures else every
    return min(runs[0].finished, now) + wait


def needs_full_walk(config_version: str, runs: Sequence[Run], last_full_walk: datetime | None, now: datetime) -> bool:
    """Whether to go on past known books: for what a failed run missed, and for what was added far down the list."""
    if not runs or last_full_walk is None or runs[0].error or runs[0].config != config_version:
        return True
    return now - last_full_walk >= _FULL_WALK_EVERY


def refresh_time(listings: Sequence[Listing], now: datetime) -> datetime | None:
    """When to read a book's page again though its entry is unchanged: until it is out, dates and prices move."""
    today = now.date().isoformat()
    forthcoming = any(
        listing.published and listing.published >= today[: len(listing.published)] for listing in listings
    )
    return now + _REFRESH_FORTHCOMING_AFTER if forthcoming else None
