"""A folder of files that may be lost at any time, kept under a size by deleting the oldest."""

import hashlib
from contextlib import suppress
from pathlib import Path

from wrappers.files import write_atomically

_BLOCK_BYTES = 4096  # what the smallest file takes on a disk


class CacheFolder:
    def __init__(self, folder: Path, most_bytes: int) -> None:
        self._folder = folder
        self._most_bytes = most_bytes
        self._room = 0  # what may be written before the folder is measured again

    def path(self, key: str) -> Path:
        return self._folder / hashlib.sha256(key.encode(errors="replace")).hexdigest()

    def put(self, key: str, content: bytes) -> None:
        with suppress(OSError):
            write_atomically(self.path(key), content)
        self._room -= max(len(content), _BLOCK_BYTES)
        if self._room < 0:
            self._room = self._most_bytes // 10
            self._trim(self._most_bytes - self._room)

    def drop(self, key: str) -> None:
        with suppress(OSError):
            self.path(key).unlink()

    def _trim(self, room: int) -> None:
        with suppress(OSError):  # another process is trimming it too
            files = [(path.stat(), path) for path in self._folder.iterdir()]
            for stat, path in sorted(files, key=lambda file: -file[0].st_mtime):
                room -= max(stat.st_size, _BLOCK_BYTES)
                if room < 0:
                    path.unlink()
