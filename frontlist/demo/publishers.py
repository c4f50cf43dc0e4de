"""Starts and stops the demo's sites, each on its own loopback port."""

from contextlib import AsyncExitStack
from datetime import date
from pathlib import Path
from typing import Self

from aiohttp import web

from frontlist.demo import presses
from frontlist.demo.site import DemoSite
from frontlist.demo.sites.dangling_pointer import DanglingPointer
from frontlist.demo.sites.heron_gate import HeronGate
from frontlist.demo.sites.kittiwake import Kittiwake
from frontlist.demo.sites.marsh_lantern import MarshLantern
from frontlist.demo.sites.paper_comet import PaperComet
from frontlist.demo.sites.qingtong import Qingtong
from frontlist.demo.sites.snail_thimble import SnailThimble
from frontlist.demo.sites.two_moons import TwoMoons, shop_stock

LOOPBACK = "127.0.0.1"
SHUTDOWN_SECONDS = 0.1


class DemoPublishers:
    """The sites answer inside `async with`. The same day and seed give the same books."""

    def __init__(self, today: date, slow_seconds: float = 1.0, seed: int = 0) -> None:
        publishers = [
            Qingtong(presses.QINGTONG.books(today, seed)),
            MarshLantern(presses.MARSH_LANTERN.books(today, seed)),
            DanglingPointer(presses.DANGLING_POINTER.books(today, seed)),
            SnailThimble(presses.SNAIL_THIMBLE.books(today, seed), slow_seconds),
            Kittiwake(presses.KITTIWAKE.books(today, seed)),
            PaperComet(presses.PAPER_COMET.books(today, seed)),
        ]
        stock = shop_stock(
            sold_elsewhere=[book for site in publishers for book in site.books],
            exclusive=presses.ZHIYUAN.books(today, seed) + presses.YUXIANG.books(today, seed),
        )
        self.sites: dict[str, DemoSite] = {site.id: site for site in [*publishers, TwoMoons(stock)]}
        self.newcomer = HeronGate(presses.HERON_GATE.books(today, seed))  # has no config: the studio makes one
        self._servers = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as servers:
            for site in (*self.sites.values(), self.newcomer):
                runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=SHUTDOWN_SECONDS)
                await runner.setup()
                servers.push_async_callback(runner.cleanup)
                await web.TCPSite(runner, LOOPBACK, 0).start()
                site.url = f"http://{LOOPBACK}:{runner.addresses[0][1]}"
            self._servers = servers.pop_all()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._servers.aclose()

    def write_configs(self, folder: Path) -> None:
        """Write each site's config, pointing at the port that it has now."""
        folder.mkdir(parents=True, exist_ok=True)
        for site in self.sites.values():
            site.write_config(folder)
