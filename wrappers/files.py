"""Reading and writing files that other processes, or the user, may be looking at."""

import secrets
from collections.abc import Iterable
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


def write_output(path: Path, content: bytes, inputs: Iterable[Path]) -> None:
    """To a file that the user named, and that must not be one of those that the content was made from."""
    if path.resolve() in {source.resolve() for source in inputs}:
        raise InputError("this file is one of the inputs", where=str(path), remedy="Give the output another name.")
    try:
        write_atomically(path, content)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror})", where=str(path), remedy="Check the path.") from error
