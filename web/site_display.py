"""Sites and their runs, as the pages show them."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from mediator.sites import Site
from mediator.store.runs import Run
from mediator.verify.habits import Values
from web import display
from web.language import gettext as _

RUNS_CHARTED = 20
CHART_HEIGHT = 24


class Bar(NamedTuple):
    run: Run
    slot: int
    height: int
    new_height: int


def url(site: Site) -> str:
    return f"/sites/{quote(site.id, safe='')}"


def state_name(state: str) -> str:
    return {
        "ok": _("Working"),
        "empty": _("List is empty"),
        "down": _("Down"),
        "blocked": _("Blocking us"),
        "changed": _("Changed"),
        "failed": _("Failed"),
        "offline": _("Waiting for the network"),
        "invalid": _("Config error"),
        "crawling": _("Crawling"),
        "waiting": _("Waiting"),
        "off": _("Off"),
    }[state]


def explanation(state: str) -> str:
    return {
        "down": _("The site does not answer. It will be tried again, and its books are kept."),
        "blocked": _("The site refuses to let Frontlist read it. Its books are kept."),
        "changed": _("The site no longer reads as it used to, so nothing doubtful was stored."),
        "invalid": _("The site's config cannot be read."),
    }.get(state, _("The last crawl failed."))


def field_name(field: str) -> str:
    """Short, as these stand side by side."""
    return {"contributors": _("Author"), "published": _("Date")}.get(field) or display.field_name(field)


def bars(runs: Sequence[Run]) -> list[Bar]:
    """`runs` are newest first, and the newest stands at the right. A failure is a bar of full height."""
    charted = runs[:RUNS_CHARTED]
    most = max((run.found for run in charted), default=0) or 1

    def scaled(count: int) -> int:
        return count and max(2, round(CHART_HEIGHT * count / most))

    return [
        Bar(run, RUNS_CHARTED - 1 - age, CHART_HEIGHT if run.error else max(2, scaled(run.found)), scaled(run.added))
        for age, run in enumerate(charted)
    ]


def columns(rows: Sequence[tuple[Values | None, Values]]) -> list[str]:
    """The title, then the fields in which known books have changed, then the rest."""
    fields = dict.fromkeys(field for row in rows for values in row for field in values or ())
    changed = {field for field in fields for before, now in rows if before and before.get(field) != now.get(field)}
    return sorted(fields, key=lambda field: (field != "title", field not in changed))
