"""A folder served from memory on loopback, by a process of its own, with ETags as a real server has them."""

import asyncio
import socket
import subprocess
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from aiohttp import web

from benchmarks.homes import asking, running

_COUNT = "/requests-so-far"


@contextmanager
def static_sites(folder: Path, delays: Sequence[float] = (0,)) -> Iterator[list[str]]:
    """An address for each delay: the seconds for which that site holds back each reply."""
    command = [sys.executable, "-m", __name__, str(folder), *map(str, delays)]
    with running(command, stdout=subprocess.PIPE) as server:
        yield [server.stdout.readline().strip() for _ in delays]


def requests_so_far(url: str) -> int:
    with asking(url, str) as ask:
        return ask(_COUNT)


class _Site:
    def __init__(self, pages: dict[str, tuple[bytes, str]], delay: float) -> None:
        self._pages = pages
        self._delay = delay
        self._requests = 0

    async def answer(self, request: web.BaseRequest) -> web.Response:
        if request.path == _COUNT:
            return web.json_response(self._requests)
        self._requests += 1
        if self._delay:
            await asyncio.sleep(self._delay)
        if request.path not in self._pages:
            return web.Response(status=404)
        body, tag = self._pages[request.path]
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304)
        return web.Response(body=body, content_type="text/html", headers={"ETag": tag})


async def _serve(folder: Path, delays: Sequence[float]) -> None:
    bodies = _bodies(folder)
    pages = {path: (body, f'"{zlib.crc32(body)}"') for path, body in bodies.items()}
    for delay in delays:
        listener = socket.create_server(("127.0.0.1", 0))
        server = web.Server(_Site(pages, delay).answer, access_log=None)
        await asyncio.get_running_loop().create_server(server, sock=listener)
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    await asyncio.Future()


def _bodies(folder: Path) -> dict[str, bytes]:
    return {f"/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in folder.rglob("*.html")}


if __name__ == "__main__":
    asyncio.run(_serve(Path(sys.argv[1]), [*map(float, sys.argv[2:])]))
