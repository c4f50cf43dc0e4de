"""Templates to pages. Everything is escaped; no template marks anything as safe."""

from datetime import date
from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from mediator.search.highlight import excerpt, highlight
from web import display, language
from web.context import CATALOGUE, NOTICE
from web.lists import lists_in_use
from web.relay import relayed, relayed_phrase
from web.search_state import SearchState
from web.trust import TRUST, is_operator

_templates = Environment(
    loader=PackageLoader("web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
)
_templates.policies["ext.i18n.trimmed"] = True
_templates.install_gettext_callables(language.gettext, language.ngettext, newstyle=True)  # type: ignore[attr-defined]
_templates.globals.update(display=display, highlight=highlight, excerpt=excerpt, SearchState=SearchState)
_templates.globals.update(relayed=relayed, relayed_phrase=relayed_phrase, languages=language.LANGUAGES)


def today(request: web.Request) -> date:
    return request.app[CATALOGUE].clock().astimezone().date()


def fill(request: web.Request, template: str, with_lists: bool = True, **values: Any) -> str:
    sites = request.app[CATALOGUE].sites.all()
    return _templates.get_template(template).render(
        language=language.current(),
        path=request.path,
        own_url=request.rel_url.raw_path_qs,
        typed=request.query.get("q", "")[:1000],
        notice=request.app[NOTICE],
        is_operator=is_operator(request),
        exposed=request.app[TRUST].exposed,
        lists=lists_in_use(request) if with_lists else None,
        today=today(request),
        site_name=lambda site: sites[site].name if site in sites else site,
        **values,
    )


def render(request: web.Request, template: str, status: int = 200, **values: Any) -> web.Response:
    return web.Response(text=fill(request, template, **values), status=status, content_type="text/html")
