"""The file that says which segments make up the index. Replacing it is the commit."""

import json
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from mediator.search.embedded.segment import SUFFIX
from mediator.search.index import VERSION

_NAME = "manifest"
_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Manifest:
    position: str
    segments: dict[str, frozenset[int]]  # file names, to the documents deleted from each


def read_manifest(folder: Path) -> bytes:
    return _patiently((folder / _NAME).read_bytes)


def parse_manifest(content: bytes) -> Manifest:
    heading, _, body = content.partition(b"\n")
    if heading != _heading(body):
        raise ValueError("its manifest is damaged or of another version")
    position, segments = json.loads(body)
    return Manifest(position, {name: frozenset(deleted) for name, deleted in segments.items()})


def commit(folder: Path, manifest: Manifest) -> None:
    segments = {name: sorted(deleted) for name, deleted in manifest.segments.items()}
    body = json.dumps([manifest.position, segments], separators=(",", ":")).encode()
    draft = folder / f"{_NAME}.new"
    with draft.open("wb") as file:
        file.write(_heading(body) + b"\n" + body)
        file.flush()
        os.fsync(file.fileno())
    _patiently(lambda: draft.replace(folder / _NAME))
    # This also sweeps up after a killed writer. A file that is being read on Windows goes next time.
    for path in folder.glob(f"*{SUFFIX}"):
        if path.name not in segments:
            with suppress(OSError):
                path.unlink()


def _heading(body: bytes) -> bytes:
    return f"frontlist index {VERSION} {zlib.crc32(body):08x}".encode()


def _patiently(action: Callable[[], _Result]) -> _Result:
    """Windows refuses to replace a file while it is being read, and to read it while it is being replaced."""
    for attempt in range(20):
        with suppress(PermissionError):
            return action()
        time.sleep(0.01 * attempt)
    return action()
