"""When to come back. Pure functions."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise, takewhile
from random import Random
from statistics import median
from zoneinfo import ZoneInfo

from cronsim import CronSim
from tzlocal import get_localzone

from mediator.store.offline import Offline
from mediator.store.runs import Run
from wrappers.config.types import Schedule
from wrappers.schema.types import Listing

_RETRY_OUTAGE = timedelta(minutes=5)
_RETRY_OTHERS = timedelta(hours=1)  # a block or a redesign does not pass in minutes
_LONGEST_BACKOFF = timedelta(days=1)
_RETRY_OFFLINE = (timedelta(seconds=30), timedelta(minutes=5))
_CRON_JITTER = timedelta(minutes=2)
_FULL_WALK_EVERY = timedelta(days=7)
_REFRESH_FORTHCOMING_AFTER = timedelta(days=7)
_SHORTEST_SILENCE_DAYS = 14


def next_crawl(schedule: Schedule, config_version: str, runs: Sequence[Run], now: datetime) -> datetime:
    """`runs` are newest first. A new or edited config is due at once; failures are retried ever more slowly.

    It is reckoned from the last run alone, so however many times were missed, one crawl is due.
    """
    if not runs or runs[0].config != config_version:
        return now
    last = runs[0]
    if last.finished > now + timedelta(minutes=1):  # the clock has been set back
        return now
    regular, period = _regular(schedule, last)
    failures = len(list(takewhile(lambda run: run.error, runs)))
    if not failures:
        return regular
    first = min(period, _RETRY_OUTAGE if last.outcome == "down" else _RETRY_OTHERS)
    longest = max(period, min(32 * period, _LONGEST_BACKOFF))
    backoff: timedelta = first * 2 ** min(failures - 1, 16)
    return last.finished + min(backoff, longest)


def _regular(schedule: Schedule, last: Run) -> tuple[datetime, timedelta]:
    """The next time if all is well, and the time from one crawl to the next."""
    luck = Random(f"{last.site} {last.started}").uniform(0.2, 1)  # the same in every process
    if schedule.cron is None:
        jitter = schedule.every / 20 if schedule.jitter is None else min(schedule.jitter, schedule.every / 2)
        # From the start, and early, so that a daily `crawl --due` finds a daily site due every day.
        return max(last.started + schedule.every - luck * jitter, last.finished + schedule.every / 10), schedule.every
    zone = ZoneInfo(schedule.timezone) if schedule.timezone else get_localzone()
    times = (moment.astimezone(UTC) for moment in CronSim(schedule.cron, last.finished.astimezone(zone)))
    first = next(times)
    period = next(times) - first
    return first + luck * min(_CRON_JITTER if schedule.jitter is None else schedule.jitter, period / 2), period


def next_try(offline: Offline) -> datetime:
    shortest, longest = _RETRY_OFFLINE
    return offline.tried + min(max(offline.tried - offline.since, shortest), longest)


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


def unusual_silence(arrivals: Sequence[date], today: date) -> tuple[int, int] | None:
    """Days since the last new book, and the usual days between two, if the site is quiet far beyond its habit."""
    gaps = [(later - earlier).days for earlier, later in pairwise(arrivals)]
    if len(gaps) < 3:
        return None
    silence, usual = (today - arrivals[-1]).days, round(median(gaps))
    return (silence, usual) if silence > max(_SHORTEST_SILENCE_DAYS, 4 * usual, 1.5 * max(gaps)) else None
