"""Reading and writing files that other processes, or the user, may be looking at."""

import secrets
from contextlib import suppress
from pathlib import Path

from wrappers.errors import InputError


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", where=str(path), remedy="Check the path.") from error


def write_atomically(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def trim_folder(folder: Path, max_bytes: int) -> None:
    """Deletes the oldest files of a cache until the rest fit."""
    with suppress(OSError):  # another process is trimming it too
        files = sorted(((path.stat(), path) for path in folder.iterdir()), key=lambda file: -file[0].st_mtime)
        for stat, path in files:
            max_bytes -= stat.st_size
            if max_bytes < 0:
                path.unlink()
