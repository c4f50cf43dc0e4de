import subprocess
from contextlib import ExitStack
from datetime import UTC, date, datetime, timedelta

import pytest

from mediator.catalogue import Catalogue
from mediator.crawl.notices import notice
from mediator.crawl.schedule import next_crawl, unusual_silence
from mediator.store.runs import Run
from tests.support.fake_site import FakeSite, hang, in_thread
from tests.support.product import eventually
from tests.support.shelves import shelf
from wrappers.config.reader import parse_config
from wrappers.errors import ConfigError

NOON = datetime(2026, 3, 27, 12, tzinfo=UTC)  # a Friday; British clocks go forward that Sunday
HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)


def ran(outcome="ok", site="press", repair=None):
    error = None if outcome == "ok" else "why"
    return Run(site, "v", NOON, NOON + MINUTE, error=error, outcome=outcome, repair=repair)


def after(attributes, *runs, now=NOON + HOUR):
    schedule = parse_config(f"<config><schedule {attributes}/></config>".encode(), "press").schedule
    return next_crawl(schedule, "v", runs or [ran()], now)


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('cron="30 6 * * mon-fri" timezone="Europe/London"', datetime(2026, 3, 30, 5, 30, tzinfo=UTC)),
        ('cron="30 6 * * *" timezone="europe/london"', datetime(2026, 3, 28, 6, 30, tzinfo=UTC)),
        ('cron="@daily" timezone="Asia/Shanghai"', datetime(2026, 3, 27, 16, tzinfo=UTC)),
        ('every="6h"', NOON + 6 * HOUR),
    ],
)
def test_the_next_time(attributes, expected):
    assert after(f'{attributes} jitter="0"') == expected


def test_jitter_spreads_sites_and_never_makes_a_daily_cron_job_skip_a_day():
    times = [after('every="1d"', ran(site=str(number))) for number in range(20)]
    assert len(set(times)) == 20
    assert all(NOON + 22 * HOUR < time < NOON + 24 * HOUR - 10 * MINUTE for time in times)
    assert NOON + HOUR < after('cron="0 * * * *" jitter="10m"') <= NOON + HOUR + 10 * MINUTE


def test_failures_back_off():
    waits = [after('every="1d"', *[ran("down")] * count) - NOON - MINUTE for count in (1, 2, 3, 50)]
    assert waits == [5 * MINUTE, 10 * MINUTE, 20 * MINUTE, 24 * HOUR]
    assert after('every="1d"', ran("blocked")) == NOON + MINUTE + HOUR
    assert after('every="1m"', *[ran("down")] * 50) == NOON + 33 * MINUTE


@pytest.mark.parametrize(
    ("attributes", "words"),
    [
        ('cron="at six"', "not a cron line"),
        ('cron="0 0 31 2 *"', "cron line"),
        ('cron="0 6 * * *" timezone="Europe/Londn"', "Did you mean Europe/London"),
        ('cron="0 6 * * *" every="1d"', "both"),
        ('every="0"', "not an interval"),
    ],
)
def test_a_bad_schedule_is_explained(attributes, words):
    with pytest.raises(ConfigError, match=words):
        after(attributes)


def test_silence_is_noted_only_beyond_the_sites_habit():
    weekly = [date(2026, 1, day) for day in (1, 8, 15, 22)]
    assert unusual_silence(weekly, date(2026, 2, 10)) is None
    assert unusual_silence(weekly, date(2026, 3, 22)) == (59, 7)
    assert unusual_silence([date(year, 3, 1) for year in range(2022, 2026)], date(2026, 3, 22)) is None


def test_a_spell_of_trouble_is_told_once_and_a_hiccup_not_at_all():
    history = [ran(), ran("down"), ran(), *[ran("down")] * 4, ran(), ran("changed"), ran("changed"), ran(repair="How")]
    told = [notice(history[end::-1]) for end in range(len(history))]
    assert [news[0] for news in told if news] == ["is down", "works again", "has changed", "was repaired"]


async def test_missed_runs_collapse_into_one(frontlist, site):
    site["/"] = shelf("A")
    frontlist.add_site("press", site.url, '<schedule cron="0 * * * *"/>')
    for days in (0, 30, 30, 30):
        with Catalogue(frontlist.home, clock=lambda days=days: NOON + timedelta(days=days)) as catalogue:
            await catalogue.crawl(catalogue.due_sites())
    assert site.paths == ["/", "/"]


def test_the_crawl_after_a_kill_fetches_what_was_missed(frontlist, site):
    site["/1"], site["/2"] = shelf("A"), shelf("B")
    frontlist.add_site("press", site.url + "/{page}", attributes='newestFirst="true"')
    frontlist("crawl")
    site["/1"], site["/2"], site["/3"] = shelf("New", "A"), shelf("Newer", "B"), hang
    with subprocess.Popen([*frontlist.command, "crawl"]) as crawler:
        try:
            eventually(lambda: "New" in frontlist.titles())
        finally:
            crawler.kill()
    site["/3"] = shelf("Missed")
    frontlist("crawl", "--due")
    assert frontlist.titles() == ["A", "B", "Missed", "New", "Newer"]


async def test_a_computer_offline_is_one_state_and_catches_up(frontlist):
    async def crawl(moment, *names):
        with Catalogue(frontlist.home, clock=lambda: moment) as catalogue:
            await catalogue.crawl(catalogue.sites.named(names) if names else catalogue.due_sites())
            return [(status.state, len(status.runs)) for status in catalogue.health() if status.enabled]

    with ExitStack() as stack:
        sites = [stack.enter_context(in_thread(FakeSite())) for _ in range(3)]
        for number, site in enumerate(sites):
            site["/"] = shelf(f"Book{number}")
            frontlist.add_site(f"press{number}", site.url)
        await crawl(NOON)
    tomorrow = NOON + 25 * HOUR
    assert await crawl(tomorrow, "press0") == [("offline", 1)] * 3
    assert frontlist("crawl", status=1).stderr.count("Error") == 1
    with ExitStack() as stack:
        for site in sites[:2]:
            stack.enter_context(in_thread(site))
        assert await crawl(datetime.now(UTC) + 6 * MINUTE) == [("ok", 2), ("ok", 2), ("down", 2)]
