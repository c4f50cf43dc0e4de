"""Writing a file that the user named."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wrappers.errors import InputError


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """The file appears whole when the block ends. After a failure, whatever was there is still there."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
        draft.touch(mode)
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        remedy = "Check that its folder exists, that the disk has room, and that no other program has it open."
        raise InputError(f"cannot be written ({error.strerror})", where=str(path), remedy=remedy) from error
