"""The drafts that are open in the studio, and saving one as a site."""

import asyncio
import re
import secrets
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from mediator.catalogue import Catalogue
from mediator.sites import Site
from wrappers.config.patching import patched
from wrappers.config.reader import parse_config
from wrappers.errors import ConfigError
from wrappers.fetch.client import Client
from wrappers.files import read_file, write_atomically
from wrappers.links import link_key
from wrappers.studio.draft import Draft
from wrappers.studio.kept_marks import marks_json, resumed_marks
from wrappers.studio.marks import RefusedError
from wrappers.studio.opening import blank_draft, discovered_draft, site_draft
from wrappers.studio.visits import Visits, pasted_address

_MOST_DRAFTS = 8
_OTHER_PAGES = ("new", "enable", "disable")  # what else follows /sites/


@dataclass(frozen=True)
class Sitting:
    key: str
    draft: Draft
    site: Site | None = None  # None until a new site is saved
    repair: str | None = None  # why the proposal that is being looked at was made


class Studio:
    """`own_sites` are private addresses that may be pasted all the same."""

    def __init__(self, catalogue: Catalogue, own_sites: Sequence[str] = ()) -> None:
        self._catalogue = catalogue
        self._visits = Visits(Client(), own_sites)
        self._sittings: dict[str, Sitting] = {}

    def sitting(self, key: str) -> Sitting | None:
        if sitting := self._sittings.pop(key, None):
            self._sittings[key] = sitting  # the one that has lain longest is the first to go
        return sitting

    async def open_address(self, pasted: str, guess: bool = True) -> Sitting:
        opener = discovered_draft if guess else blank_draft
        return self._begin(await opener(pasted_address(pasted), self._visits))

    async def open_site(self, site: Site, with_proposal: bool = False) -> Sitting:
        """Unsaved work on the same config is taken up again."""
        proposal = await asyncio.to_thread(self._catalogue.versions.proposal, site.id) if with_proposal else None
        xml = proposal.xml if proposal else await asyncio.to_thread(read_file, site.path)
        for sitting in self._sittings.values():
            if sitting.site == site and sitting.draft.base_xml == xml and sitting.draft.history:
                return sitting
        config = parse_config(xml, site.id, self._catalogue.home.configs)
        draft = await site_draft(xml, config, replace(self._visits, trusted=(*self._visits.trusted, *config.urls)))
        with suppress(OSError):
            marks = await asyncio.to_thread(lambda: resumed_marks(self._marks_path(site.id).read_bytes(), draft))
            draft.step = replace(draft.step, marks=marks)
        return self._begin(draft, site, proposal.reason if proposal else None)

    def site_at(self, urls: Sequence[str]) -> Site | None:
        """The site that already reads one of these addresses."""
        keys, sites = set(map(link_key, urls)), self._catalogue.sites.all().values()
        return next((site for site in sites if site.config and keys & set(map(link_key, site.config.urls))), None)

    def save(self, sitting: Sitting, name: str) -> Site:
        """Switches the site on, and has it crawled at once."""
        draft, catalogue = sitting.draft, self._catalogue
        if not draft.gives_books(draft.preview(draft.sheets[0])):
            raise RefusedError("no-titles")
        name = "".join(filter(str.isprintable, " ".join(name.split())))[:200] or draft.config.name
        site_id = sitting.site.id if sitting.site else self._free_id(name, draft.base.id)
        # A new site's name is always written out, as its file may be called otherwise than discovery thought.
        before = draft.base if sitting.site else replace(draft.base, name="")
        xml = patched(self._current_xml(sitting), before, replace(draft.config, id=site_id, name=name))
        reason = f"A proposed repair was checked in the studio. {sitting.repair}" if sitting.repair else None
        site = catalogue.versions.save(
            site_id, xml, reason or f"{'Edited' if sitting.site else 'Added'} in the studio."
        )
        with suppress(OSError):  # the site is saved, and works without its marks
            self._keep_marks(site_id, draft)
        catalogue.set_enabled(site, True)
        catalogue.request_crawl(site)
        self._sittings.pop(sitting.key, None)
        return site

    def _current_xml(self, sitting: Sitting) -> bytes:
        """What was edited in the file while the studio was open is kept."""
        site = self._catalogue.sites.all().get(sitting.site.id) if sitting.site and not sitting.repair else None
        if site and site.error:
            raise ConfigError(site.error)
        return read_file(site.path) if site else sitting.draft.base_xml

    def _begin(self, draft: Draft, site: Site | None = None, repair: str | None = None) -> Sitting:
        sitting = Sitting(secrets.token_hex(8), draft, site, repair)
        self._sittings[sitting.key] = sitting
        for key in list(self._sittings)[:-_MOST_DRAFTS]:
            del self._sittings[key]
        return sitting

    def _free_id(self, *wishes: str) -> str:
        spellings = (unicodedata.normalize("NFKD", wish).encode("ascii", "ignore").decode().lower() for wish in wishes)
        stem = next(filter(None, ("-".join(re.findall("[a-z0-9]+", text))[:60] for text in spellings)), "site")
        taken = {*map(str.lower, self._catalogue.sites.all()), *self._catalogue.listing_counts(), *_OTHER_PAGES}
        return next(name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken)

    def _keep_marks(self, site_id: str, draft: Draft) -> None:
        if draft.step.marks:
            write_atomically(self._marks_path(site_id), marks_json(draft.step.marks))
        else:
            self._marks_path(site_id).unlink(missing_ok=True)

    def _marks_path(self, site_id: str) -> Path:
        return self._catalogue.home.configs / "marks" / f"{site_id}.json"
