"""The server's side of crawling: it sees what is due, and hands that to worker processes."""

import asyncio
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from mediator.home import Home
from mediator.sites import Site

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 1
_PAUSE_AFTER_CRASH_SECONDS = 60
_INDEX = ""  # stands among the sites' ids for the work of mending the index


@dataclass
class _Job:
    process: subprocess.Popen[bytes]
    versions: dict[str, str]  # the config of each site, as it was when the worker started


class Scheduler:
    def __init__(self, home: Home, due: Callable[[], list[Site]], index_needs_work: Callable[[], bool]) -> None:
        self._home = home
        self._due = due
        self._index_needs_work = index_needs_work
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

    def _work(self) -> dict[str, str]:
        self._reap()
        work = {site.id: site.version for site in self._due()}
        if not work and self._index_needs_work():
            work[_INDEX] = ""
        return {name: version for name, version in work.items() if self._is_free(name, version)}

    def _is_free(self, name: str, version: str) -> bool:
        handed_out = any(job.versions.get(name) == version for job in self._jobs)
        return not handed_out and self._paused_until.get(name, 0) <= time.monotonic()

    def _reap(self) -> None:
        for job in [job for job in self._jobs if job.process.poll() is not None]:
            self._jobs.remove(job)
            job.process.communicate()
            if job.process.returncode:
                self._paused_until |= dict.fromkeys(job.versions, time.monotonic() + _PAUSE_AFTER_CRASH_SECONDS)

    def _start(self, work: dict[str, str]) -> None:
        if work:
            # -P keeps the working directory off the path, where a folder named web would shadow our package.
            command = [sys.executable, "-P", "-m", "mediator.crawl.worker", str(self._home.path), *filter(None, work)]
            self._jobs.append(_Job(subprocess.Popen(command, stdin=subprocess.PIPE), work))
