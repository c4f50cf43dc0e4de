"""A backup file: a ZIP of the database and of every file in the home that cannot be made again."""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from mediator.export.files import replacing
from mediator.home import Home
from mediator.store import database_file
from wrappers.errors import InputError

_MANIFEST = "frontlist-backup.json"
_FORMAT = 1
_LEFT_OUT = ("cache", "locks", "backups", _MANIFEST)
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, NotImplementedError, OSError)


def kept_backups(home: Home) -> Path:
    """The folder of the backups that are made unasked."""
    folder = home.path / "backups"
    folder.mkdir(exist_ok=True)
    return folder


def stored_files(home: Home) -> list[str]:
    """Those beside the database, by their paths in the home."""
    tops = [path for path in home.path.iterdir() if is_stored(home, path.name)]
    paths = (path for top in tops for path in (top, *top.rglob("*")) if path.is_file())
    return sorted(name for path in paths if is_stored(home, name := path.relative_to(home.path).as_posix()))


def is_stored(home: Home, name: str) -> bool:
    """Hidden files are drafts, or belong to an editor or to Git. A ZIP is another backup.

    The files beside the index tell of its state and its place, which a copy of the home must not share.
    """
    path = PurePath(name.lower())
    if not path.parts or path.anchor or any(part.startswith(".") for part in path.parts):
        return False
    top = path.parts[0]
    return not (top in _LEFT_OUT or top.startswith((home.database.name, home.index.name)) or top.endswith(".zip"))


@contextmanager
def scratch(home: Home, job: str) -> Iterator[Home]:
    """An empty folder on the home's own disk. What a killed process left there goes with the next use."""
    folder = home.cache / job
    with home.lock(job):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(0o700, parents=True, exist_ok=True)
        try:
            yield Home(folder)
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def write_archive(home: Home, target: Path) -> None:
    """Only its owner may read it, as it holds the password's hash and the addresses for notices."""
    with scratch(home, "backup") as copied, replacing(target, mode=0o600) as file:
        database_file.copy(home.database, copied.database)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(copied.database, home.database.name)
            for name in stored_files(home):
                if (home.path / name).resolve() != target.resolve():
                    _add(archive, home.path / name, name)
            archive.writestr(_MANIFEST, json.dumps({"format": _FORMAT, "files": archive.namelist()}))
        file.flush()
        with suppress(OSError):  # a pipe cannot be synced
            os.fsync(file.fileno())


def _add(archive: zipfile.ZipFile, path: Path, name: str) -> None:
    try:
        archive.write(path, name)
    except FileNotFoundError:
        pass  # deleted a moment ago
    except (PermissionError, UnicodeError) as error:
        remedy = "Make it readable, with a name in UTF-8, or move it out of the home."
        raise InputError("cannot be backed up", where=ascii(str(path))[1:-1], remedy=remedy) from error


def unpack(path: Path, into: Home) -> None:
    """Raises InputError unless it is a whole backup that keeps to the home."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", where=str(path), remedy="Check the path.") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            members = _vetted_members(archive, into)
            if sum(member.file_size for member in members) > shutil.disk_usage(into.path).free:
                raise InputError("it unpacks to more than the disk has room for", remedy="Make room, and try again.")
            for member in members:
                mode = (member.external_attr >> 16) & 0o666
                Path(archive.extract(member, into.path)).chmod(mode | 0o600)
    except InputError as error:
        error.where = str(path)
        raise
    except _UNREADABLE as error:
        cause = f"it is damaged, or is no backup of Frontlist's ({error})"
        raise InputError(cause, where=str(path), remedy="Try another copy.") from error


def _vetted_members(archive: zipfile.ZipFile, home: Home) -> list[zipfile.ZipInfo]:
    manifest = json.loads(archive.read(_MANIFEST)) if _MANIFEST in archive.namelist() else None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
        raise InputError("it is no backup of Frontlist's", remedy="Give a file that `frontlist backup` wrote.")
    if manifest["format"] > _FORMAT:
        raise InputError("it was written by a newer Frontlist", remedy="Upgrade Frontlist.")
    members = [member for member in archive.infolist() if member.filename != _MANIFEST]
    names = [member.filename for member in members]
    for name in names:
        if name != home.database.name and not is_stored(home, name):
            raise InputError(f"it holds {name!r}, which has no place in a home", remedy="Do not use this file.")
    if names != manifest.get("files") or home.database.name not in names:
        raise ValueError("its files are not the ones that it lists")
    return members
