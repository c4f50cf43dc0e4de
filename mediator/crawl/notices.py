"""What the operator is told of a site without asking. Pure functions."""

from collections.abc import Sequence
from itertools import takewhile

from mediator.store.runs import Run

_OUTAGES_TOLERATED = 3  # in a row, which is a quarter of an hour
_HEADLINES = {"down": "is down", "blocked": "blocks us", "changed": "has changed", "failed": "cannot be crawled"}


def notice(runs: Sequence[Run]) -> tuple[str, str] | None:
    """A headline and its detail, if the newest run is news. A spell of trouble is told once, and so is its end."""
    last = runs[0]
    if last.repair and not last.error:
        return "was repaired", last.repair
    was_told = _is_worth_telling(list(takewhile(lambda run: run.error, runs[2 if last.repair else 1 :])))
    if not last.error:
        return ("works again", "") if was_told else None
    is_news = not was_told and _is_worth_telling(list(takewhile(lambda run: run.error, runs)))
    return (_HEADLINES[last.outcome], last.error) if is_news else None


def _is_worth_telling(failures: Sequence[Run]) -> bool:
    return len(failures) >= _OUTAGES_TOLERATED or any(run.outcome != "down" for run in failures)
