"""Backing up a home and restoring it, also while a server is using it."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import Timeout

from mediator.archive import is_stored, kept_backups, scratch, stored_files, unpack, write_archive
from mediator.clock import system_clock
from mediator.export.files import replacing
from mediator.home import Home
from mediator.sites import SiteFolder
from mediator.store import database_file
from mediator.store.database import Database
from mediator.store.database_file import DamagedError, StoreError
from wrappers.errors import FrontlistError, InputError

_REPLACED_KEPT = 5
_WRITERS = {
    "import": "an import to finish",
    "notices": "notices to be sent",
    "holdings": "holdings to be read",
    "index": "indexing to finish",
}
_PATIENCE_SECONDS = 1

OnWait = Callable[[str], None]  # what is being waited for


def back_up(home: Home, target: Path) -> None:
    """A damaged database is refused, so that it cannot take the place of a good backup."""
    if not home.database.exists():
        raise InputError("there is no catalogue here", where=str(home.path), remedy="Check --home.")
    if _is_in_use(home, target):
        raise InputError("this is one of the catalogue's own files", where=str(target), remedy="End the name in .zip.")
    with _explained(home):
        database_file.verify(home.database)
        write_archive(home, target)


def restore(home: Home, archive: Path, on_wait: OnWait) -> Path | None:
    """Returns where it kept what was there. The index is then out of date, and is rebuilt at its next use."""
    with _explained(home), scratch(home, "restore") as unpacked:
        unpack(archive, unpacked)
        try:
            database_file.verify(unpacked.database)
            Database(unpacked).close()  # brings an earlier version's up to date
        except StoreError as error:
            remedy = "Upgrade Frontlist, or try another copy."
            raise InputError(error.cause, where=str(archive), remedy=remedy) from error
        with _writers_held(home, on_wait):
            kept = _keep_present(home)
            database_file.prepare_successor(unpacked.database, home.database)
            database_file.copy(unpacked.database, home.database)
            _replace_files(home, unpacked)
    for old in sorted(kept_backups(home).glob("before-restore-*.zip"))[:-_REPLACED_KEPT]:
        old.unlink(missing_ok=True)
    return kept


def _is_in_use(home: Home, target: Path) -> bool:
    path, folder = target.resolve(), home.path.resolve()
    if not path.is_relative_to(folder):
        return False
    return path.name.startswith(home.database.name) or is_stored(home, path.relative_to(folder).as_posix())


@contextmanager
def _writers_held(home: Home, on_wait: OnWait) -> Iterator[None]:
    """A crawl that is under way remembers rows of the old database, so it must finish first."""
    locks = {f"the crawl of {site} to finish": home.site_lock(site) for site in SiteFolder(home).all()}
    locks |= {what: home.lock(name) for name, what in _WRITERS.items()}
    with ExitStack() as held:
        for what, lock in locks.items():
            try:
                held.enter_context(lock.acquire(timeout=_PATIENCE_SECONDS))
            except Timeout:
                on_wait(what)
                held.enter_context(lock.acquire())
        yield


def _keep_present(home: Home) -> Path | None:
    if not home.database.exists() and not stored_files(home):
        return None
    kept = kept_backups(home) / f"before-restore-{system_clock():%Y%m%d-%H%M%S-%f}.zip"
    if home.database.exists():
        try:
            write_archive(home, kept)
        except DamagedError:  # SQLite can neither copy it nor write over it
            for part in home.path.glob(f"{home.database.name}*"):
                part.rename(kept.with_name(f"{kept.stem}-damaged-{part.name}"))
        else:
            return kept
    Database(home).close()
    write_archive(home, kept)
    return kept


def _replace_files(home: Home, unpacked: Home) -> None:
    """Of the files that the backup lacks, only configs go: the home may be a folder that holds other things too."""
    restored = stored_files(unpacked)
    for name in set(stored_files(home)).difference(restored):
        if (home.path / name).is_relative_to(home.configs):
            (home.path / name).unlink()
    for name in restored:
        source, target = unpacked.path / name, home.path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as content, replacing(target, source.stat().st_mode & 0o666) as file:
            shutil.copyfileobj(content, file)


@contextmanager
def _explained(home: Home) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "Check that the disk has room and that the home may be written, and try again."
        raise FrontlistError(
            error.strerror or str(error), where=error.filename or str(home.path), remedy=remedy
        ) from error
