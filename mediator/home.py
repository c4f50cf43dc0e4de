"""The folder that holds everything Frontlist stores."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from wrappers.errors import InputError


@dataclass(frozen=True, slots=True)
class Home:
    path: Path

    @classmethod
    def open(cls, path: Path | None = None) -> "Home":
        home = cls((path or user_data_path("frontlist", appauthor=False)).expanduser().absolute())
        try:
            home.configs.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            remedy = "Choose another folder with --home."
            raise InputError(f"cannot be used ({error.strerror})", where=str(home.path), remedy=remedy) from error
        return home

    @property
    def configs(self) -> Path:
        return self.path / "site_configs"

    @property
    def database(self) -> Path:
        return self.path / "frontlist.db"

    @property
    def index(self) -> Path:
        return self.path / "index"

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    def lock(self, name: str) -> FileLock:
        """The operating system frees it when its holder dies, so a crash leaves nothing to clean up."""
        folder = self.path / "locks"
        folder.mkdir(exist_ok=True)
        return FileLock(folder / f"{name}.lock")

    def site_lock(self, site: str) -> FileLock:
        return self.lock(f"site-{hashlib.sha256(site.encode(errors='replace')).hexdigest()[:16]}")
