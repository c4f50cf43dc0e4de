"""Sending a file while it is being made."""

import asyncio
import re
import threading
from collections.abc import Generator, Iterable
from urllib.parse import quote

from aiohttp import web

_BLOCK_BYTES = 65_536


async def download(
    request: web.Request, chunks: Iterable[bytes], filename: str | None, media_type: str
) -> web.StreamResponse:
    """`chunks` runs off the event loop, and no faster than the client reads. Without a name, it is shown in place."""
    headers = {"Content-Type": media_type, "Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    if filename:
        plain = re.sub(r"[^\w.-]", "_", filename, flags=re.ASCII)
        encoded = quote(filename, safe="", errors="replace")
        headers["Content-Disposition"] = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{encoded}"
    response = web.StreamResponse(headers=headers)
    blocks = _Blocks(chunks)
    try:
        block = await asyncio.to_thread(blocks.take)  # a failure this early still gets its error page
        await response.prepare(request)
        while block is not None and request.method != "HEAD":
            await response.write(block)
            block = await asyncio.to_thread(blocks.take)
    except ConnectionError:
        pass  # the client gave up
    finally:
        asyncio.get_running_loop().run_in_executor(None, blocks.close)
    return response


class _Blocks:
    """Small chunks gathered, so that each is not a trip to another thread."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._busy = threading.Lock()

    def take(self) -> bytes | None:
        """None at the end. An empty chunk ends a block early."""
        block = bytearray()
        with self._busy:
            for chunk in self._chunks:
                block += chunk
                if not chunk or len(block) >= _BLOCK_BYTES:
                    return bytes(block)
        return bytes(block) or None

    def close(self) -> None:
        with self._busy:
            if isinstance(self._chunks, Generator):
                self._chunks.close()
