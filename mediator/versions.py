"""Writing a site's config, so that every version is kept with its reason and can be had back."""

import re
from difflib import unified_diff

from mediator.clock import Clock
from mediator.home import Home
from mediator.sites import Site, SiteFolder, rules_digest
from mediator.store import sites, versions
from mediator.store.database import Database
from mediator.store.versions import Kind, Proposal, Version
from wrappers.config.document import config_text
from wrappers.config.reader import parse_config
from wrappers.errors import InputError
from wrappers.files import read_file, write_atomically

_NEW_ID = re.compile(r"\w[\w.-]{0,79}")


class ConfigVersions:
    def __init__(self, home: Home, folder: SiteFolder, db: Database, clock: Clock) -> None:
        self._home = home
        self._folder = folder
        self._db = db
        self._clock = clock

    def save(self, site_id: str, xml: bytes, reason: str, kind: Kind = "saved") -> Site:
        """Writes into the home, also for a shipped site. Raises InputError and writes nothing if it is no config."""
        old = self._folder.all().get(site_id)
        if old is None and not _NEW_ID.fullmatch(site_id):
            raise InputError(f"“{site_id}” cannot name a site", remedy="Use up to 80 letters, digits and hyphens.")
        path = old.path if old and not old.shipped else self._home.configs / f"{site_id}.xml"
        config = parse_config(xml, site_id, self._home.configs)
        if old:
            self.note(old)
        with self._db.transaction():
            versions.add(self._db, site_id, self._clock(), kind, reason, xml)
            versions.withdraw(self._db, site_id)
            if kind in ("repair", "rollback"):
                # These rules are meant to read what the others did, so the site's history still judges them.
                sites.set_rules(self._db, site_id, rules_digest(config))
            try:
                write_atomically(path, xml)
            except OSError as error:
                remedy = "Check that the disk has room, and that the folder may be written."
                raise InputError(f"cannot be written ({error.strerror})", where=str(path), remedy=remedy) from error
        return self._folder.all()[site_id]

    def note(self, site: Site) -> None:
        """Keeps the file as a version, if it was dropped in or edited since the last one."""
        with self._db.transaction():
            xml, kept = read_file(site.path), self.of(site.id)
            if not kept or kept[0].xml != xml:
                reason = "The file was edited." if kept else "As first read."
                versions.add(self._db, site.id, self._clock(), "file", reason, xml)

    def of(self, site_id: str) -> list[Version]:
        """Newest first."""
        return versions.of_site(self._db, site_id)

    def roll_back(self, site: Site, number: int | None = None) -> Site:
        """To the version with this number; by default, to the one before the present."""
        self.note(site)
        wanted = next((version for version in self.of(site.id)[1:] if number in (None, version.number)), None)
        if wanted is None:
            cause = "there is no earlier version" + ("" if number is None else f" numbered {number}")
            raise InputError(cause, where=site.id, remedy=f"`frontlist sites show {site.id}` lists them.")
        return self.save(site.id, wanted.xml, f"Back to version {wanted.number}.", "rollback")

    def proposal(self, site_id: str) -> Proposal | None:
        site = self._folder.all().get(site_id)
        return versions.proposal(self._db, site_id, site.version) if site else None

    def propose(self, site: Site, proposal: Proposal) -> None:
        versions.propose(self._db, site.id, site.version, proposal)

    def apply_proposal(self, site: Site) -> Site:
        proposal = self.proposal(site.id)
        if proposal is None:
            raise InputError("no repair is waiting", where=site.id)
        return self.save(site.id, proposal.xml, f"A proposed repair was approved. {proposal.reason}")


def diff(old: bytes, new: bytes) -> list[str]:
    lines = unified_diff(config_text(old).strip().splitlines(), config_text(new).strip().splitlines(), lineterm="")
    return list(lines)[2:]
