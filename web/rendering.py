"""Templates to pages. Everything is escaped; no template marks anything as safe."""

from datetime import date
from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from mediator.search.highlight import excerpt, highlight
from web import display
from web.context import CATALOGUE, NOTICE
from web.language import gettext, ngettext
from web.search_state import SearchState
from web.trust import is_operator

_templates = Environment(
    loader=PackageLoader("web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
)
_templates.policies["ext.i18n.trimmed"] = True
_templates.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
_templates.globals.update(display=display, highlight=highlight, excerpt=excerpt, SearchState=SearchState)


def today(request: web.Request) -> date:
    return request.app[CATALOGUE].clock().astimezone().date()


def fill(request: web.Request, template: str, **values: Any) -> str:
    sites = request.app[CATALOGUE].sites.all()
    return _templates.get_template(template).render(
        path=request.path,
        typed=request.query.get("q", "")[:1000],
        notice=request.app[NOTICE],
        is_operator=is_operator(request),
        today=today(request),
        site_name=lambda site: sites[site].name if site in sites else site,
        **values,
    )


def render(request: web.Request, template: str, status: int = 200, **values: Any) -> web.Response:
    return web.Response(text=fill(request, template, **values), status=status, content_type="text/html")
