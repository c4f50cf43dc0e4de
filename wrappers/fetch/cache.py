"""Replies kept on disk, so that a page which has not changed is not sent again."""

import gzip
import hashlib
import json
import zlib
from contextlib import suppress
from pathlib import Path

from wrappers.fetch.messages import Reply, Request
from wrappers.files import trim_folder, write_atomically
from wrappers.limits import MEGABYTE

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_MAX_BYTES = 200 * MEGABYTE


class ReplyCache:
    """Nothing is ever used without asking the site, so a lost or damaged entry costs only a download."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, request: Request) -> Reply | None:
        try:
            head, _, body = gzip.decompress(self._path(request).read_bytes()).partition(b"\n")
            return Reply(request.url, 200, json.loads(head), body)
        except (OSError, EOFError, ValueError, zlib.error):
            return None

    def put(self, request: Request, reply: Reply) -> None:
        headers = {name: reply.headers[name] for name in (*_CONDITIONS, "content-type") if name in reply.headers}
        if headers.keys() & _CONDITIONS.keys() and "no-store" not in reply.headers.get("cache-control", ""):
            with suppress(OSError):
                write_atomically(
                    self._path(request), gzip.compress(json.dumps(headers).encode() + b"\n" + reply.body, 1)
                )

    def trim(self) -> None:
        trim_folder(self._folder, _MAX_BYTES)

    def _path(self, request: Request) -> Path:
        return self._folder / hashlib.sha256(repr((request.url, request.headers)).encode()).hexdigest()


def conditions(cached: Reply) -> tuple[tuple[str, str], ...]:
    return tuple((ask, cached.headers[name]) for name, ask in _CONDITIONS.items() if name in cached.headers)
