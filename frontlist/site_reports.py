"""The sites' health, as lines for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime

from rich.cells import cell_len, set_cell_size

from frontlist.terminal import count
from mediator.crawl.network import OFFLINE
from mediator.crawl.oversight import SiteReport
from mediator.store.held import HeldPage
from mediator.store.runs import Run
from mediator.verify.habits import values_of
from mediator.versions import diff
from wrappers.files import read_file

_BARS = "▁▂▃▄▅▆▇█"
_RUNS_SHOWN = 10
_RECORDS_SHOWN = 3


def overview(reports: Sequence[SiteReport], counts: Mapping[str, int]) -> Iterator[str]:
    header = ["SITE", "NAME", "STATE", "LISTINGS", "RECENT", "LAST GOOD CRAWL", "NEXT CRAWL"]
    yield from table([header, *(_row(report, counts) for report in reports)])
    if covered := [report for report in reports if report.coverage]:
        rows = [[report.health.site.id, *(f"{share:.0%}" for share in report.coverage.values())] for report in covered]
        yield ""
        yield from table([["FILLED", *map(str.upper, covered[0].coverage)], *rows])
    if any(report.health.offline for report in reports):
        yield f"\n{OFFLINE}"
    for report in reports:
        if notes := list(_notes(report)):
            yield f"\n{report.health.site.id}: " + "\n  ".join(notes)


def in_full(report: SiteReport, counts: Mapping[str, int], held: Sequence[HeldPage]) -> Iterator[str]:
    yield from overview([report], counts)
    yield ""
    yield from table([["CRAWL", "STATE", "FOUND", "NEW", "CHANGED"], *map(_run_row, report.health.runs[:_RUNS_SHOWN])])
    for page in held:
        yield f"\nHeld: {page.address}, with {count(len(page.entries), 'record')}"
        yield from (f"  {finding}." for finding in page.findings)
        for entry in page.entries[:_RECORDS_SHOWN]:
            yield "  - " + " | ".join(f"{name}: {texts[0][:40]}" for name, texts in values_of(entry.record).items())
    if report.proposal:
        yield f"\nProposed: {report.proposal.reason}"
        yield from diff(read_file(report.health.site.path), report.proposal.xml)
    for version, earlier in zip(report.versions, [*report.versions[1:], None], strict=False):
        yield f"\nVersion {version.number}, {_time(version.saved)}: {version.reason}"
        yield from diff(earlier.xml, version.xml) if earlier else ()


def table(rows: list[list[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]


def _row(report: SiteReport, counts: Mapping[str, int]) -> list[str]:
    status, site = report.health, report.health.site
    times = _time(status.last_success.finished if status.last_success else None), _time(status.next_crawl)
    return [site.id, site.name, status.state, f"{counts.get(site.id, 0):,}", _chart(status.runs[:_RUNS_SHOWN]), *times]


def _run_row(run: Run) -> list[str]:
    return [_time(run.started), run.outcome, *(f"{number:,}" for number in (run.found, run.added, run.changed))]


def _chart(runs: Sequence[Run]) -> str:
    most = max((run.found for run in runs), default=0) or 1
    return "".join("x" if run.error else _BARS[(len(_BARS) - 1) * run.found // most] for run in reversed(runs))


def _notes(report: SiteReport) -> Iterator[str]:
    status, name = report.health, report.health.site.id
    if status.crawling:
        yield f"{count(status.progress[0], 'page')} and {count(status.progress[1], 'listing')} so far."
    if status.error and not status.offline:
        yield status.error
    if report.held:
        yield f"{count(report.held, 'page')} held: see `frontlist sites show {name}`."
    if report.proposal:
        yield f"A repair waits: `frontlist sites approve {name}` applies it."
    if report.repair:
        yield f"Repaired on {_time(report.repair.saved)}. {report.repair.reason}"
    if report.silence:
        yield "No new book for {} days, where {} is usual. The list may have moved.".format(*report.silence)


def _time(moment: datetime | None) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}" if moment else "-"
