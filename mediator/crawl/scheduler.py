"""The server's side of crawling: it sees what is due, and hands that to worker processes."""

import asyncio
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from mediator.crawl.health import SiteHealth
from mediator.home import Home

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 1
_PAUSE_AFTER_CRASH_SECONDS = 60
_CHORES = ""  # stands among the sites' ids for mending the index and sending digests


@dataclass
class _Job:
    process: subprocess.Popen[bytes]
    turns: dict[str, object]  # for each site, its config and last run as they were when the worker started


class Scheduler:
    def __init__(self, home: Home, health: Callable[[], list[SiteHealth]], has_chores: Callable[[], bool]) -> None:
        self._home = home
        self._health = health
        self._has_chores = has_chores
        self._jobs: list[_Job] = []
        self._paused_until: dict[str, float] = {}

    async def run(self) -> None:
        """Until cancelled, when it stops its workers too."""
        try:
            while True:
                try:
                    self._start(await asyncio.to_thread(self._work))
                except Exception:  # the server must outlast a full disk or a folder that is gone
                    log.exception("Cannot schedule crawls")
                    await asyncio.sleep(_PAUSE_AFTER_CRASH_SECONDS)
                await asyncio.sleep(_LOOK_EVERY_SECONDS)
        finally:
            for job in self._jobs:
                job.process.terminate()
                job.process.communicate()

    def _work(self) -> dict[str, object]:
        self._reap()
        work: dict[str, object] = {s.site.id: (s.site.version, s.last_run) for s in self._health() if s.due}
        if not work and self._has_chores():
            work[_CHORES] = ""
        return {name: turn for name, turn in work.items() if self._is_free(name, turn)}

    def _is_free(self, name: str, turn: object) -> bool:
        handed_out = any(job.turns.get(name) == turn for job in self._jobs)
        return not handed_out and self._paused_until.get(name, 0) <= time.monotonic()

    def _reap(self) -> None:
        for job in [job for job in self._jobs if job.process.poll() is not None]:
            self._jobs.remove(job)
            job.process.communicate()
            if job.process.returncode:
                self._paused_until |= dict.fromkeys(job.turns, time.monotonic() + _PAUSE_AFTER_CRASH_SECONDS)

    def _start(self, work: dict[str, object]) -> None:
        if work:
            # -P keeps the working directory off the path, where a folder named web would shadow our package.
            command = [sys.executable, "-P", "-m", "mediator.crawl.worker", str(self._home.path), *filter(None, work)]
            self._jobs.append(_Job(subprocess.Popen(command, stdin=subprocess.PIPE), work))
