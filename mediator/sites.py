"""The sites there are: the config folders, read anew whenever a file changes."""

import hashlib
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from mediator.home import Home
from wrappers.config.platforms import SHIPPED_CONFIGS
from wrappers.config.reader import read_config
from wrappers.config.types import RequestPlan, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.errors import ConfigError, InputError


@dataclass(frozen=True, slots=True)
class Site:
    """Has a config, or else the reason why it has none."""

    id: str
    path: Path
    config: SiteConfig | None = None
    error: str | None = None
    version: str = ""  # changes when the config's meaning does

    @property
    def name(self) -> str:
        return self.config.name if self.config else self.id

    @property
    def shipped(self) -> bool:
        return self.path.parent == SHIPPED_CONFIGS


class SiteFolder:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._read: dict[Path, tuple[object, Site]] = {}

    def all(self) -> dict[str, Site]:
        paths = {path.stem: path for folder in (SHIPPED_CONFIGS, self._home.configs) for path in _configs_in(folder)}
        bases = [_stamp(path) for path in _configs_in(self._home.configs / "platforms")]
        read = {}
        for _, path in sorted(paths.items()):
            stamp, known = (_stamp(path), bases), self._read.get(path)
            read[path] = known if known and known[0] == stamp else (stamp, load_site(path))
        self._read = read
        return {site.id: site for _, site in read.values()}

    def named(self, ids: tuple[str, ...]) -> list[Site]:
        sites = self.all()
        wanted = [name if name in sites else name.removesuffix(".xml") for name in ids]
        for name in wanted:
            if name not in sites:
                close = get_close_matches(name.lower(), sites, n=1)
                remedy = f"Did you mean {close[0]}?" if close else f"Put its config in {self._home.configs}."
                raise InputError(f"there is no site “{name}”", remedy=remedy)
        return [sites[name] for name in dict.fromkeys(wanted)]


def load_site(path: Path) -> Site:
    try:
        config = read_config(path)
    except ConfigError as error:
        return Site(path.stem, path, error=str(error))
    return Site(path.stem, path, config, version=_digest(config))


def rules_digest(config: SiteConfig) -> str:
    """Changes with what the config reads, and not with its name, pace or schedule."""
    books = replace(config.books, request=RequestPlan(config.books.request.urls))
    return _digest(SiteConfig(id="", name="", books=books, detail=config.detail))


def _digest(config: SiteConfig) -> str:
    return hashlib.sha256(config_xml(config)).hexdigest()[:16]


def _configs_in(folder: Path) -> list[Path]:
    # Editors and macOS leave hidden companions beside a file.
    return sorted(path for path in folder.glob("*.[xX][mM][lL]") if not path.name.startswith((".", "~")))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_size
