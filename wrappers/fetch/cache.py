"""Replies kept on disk, so that a page which has not changed is not sent again."""

import gzip
import json
import zlib
from dataclasses import replace
from pathlib import Path

from wrappers.cache_folder import CacheFolder
from wrappers.fetch.messages import Reply, Request
from wrappers.limits import LIMITS

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


class ReplyCache:
    """Nothing is ever used without asking the site, so a lost or damaged entry costs only a download."""

    def __init__(self, folder: Path) -> None:
        self._folder = CacheFolder(folder, LIMITS.cached_page_bytes)

    def get(self, request: Request) -> Reply | None:
        try:
            head, _, body = gzip.decompress(self._folder.path(_key(request)).read_bytes()).partition(b"\n")
            return Reply(request.url, 200, json.loads(head), body)
        except (OSError, EOFError, ValueError, zlib.error):
            return None

    def put(self, request: Request, reply: Reply) -> None:
        headers = _kept_headers(reply)
        if headers.keys() & _CONDITIONS.keys() and _may_be_kept(reply):
            self._folder.put(_key(request), gzip.compress(json.dumps(headers).encode() + b"\n" + reply.body, 1))
        else:
            self._folder.drop(_key(request))

    def confirm(self, request: Request, cached: Reply, unchanged: Reply) -> None:
        """A 304 may bring new validators. Its Content-Type is mostly the server's default, and so is not taken."""
        news = {name: value for name, value in unchanged.headers.items() if name != "content-type"}
        fresh = replace(cached, headers=cached.headers | news)
        if _kept_headers(fresh) != cached.headers or not _may_be_kept(fresh):
            self.put(request, fresh)


def conditions(cached: Reply) -> tuple[tuple[str, str], ...]:
    return tuple((ask, cached.headers[name]) for name, ask in _CONDITIONS.items() if name in cached.headers)


def _key(request: Request) -> str:
    return repr((request.url, request.headers))


def _kept_headers(reply: Reply) -> dict[str, str]:
    """Only what can be sent back as it came."""
    given = ((name, reply.headers.get(name, "")) for name in (*_CONDITIONS, "content-type"))
    return {name: value for name, value in given if value and value.isprintable()}


def _may_be_kept(reply: Reply) -> bool:
    return "no-store" not in reply.headers.get("cache-control", "").lower()
