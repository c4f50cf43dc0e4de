"""Any search as an Atom feed."""

import asyncio
import hashlib
from datetime import UTC, datetime
from uuid import NAMESPACE_URL, uuid5

from aiohttp import web
from lxml import etree
from lxml.builder import ElementMaker

from mediator.selection.feed import Entry
from web import display
from web.context import CATALOGUE
from web.language import gettext as _
from web.search_state import SearchState
from web.views.book import own_address
from wrappers.schema.text import clean

routes = web.RouteTableDef()

_ATOM = "http://www.w3.org/2005/Atom"
_E = ElementMaker(namespace=_ATOM, nsmap={None: _ATOM})
_NEVER = datetime(1970, 1, 1, tzinfo=UTC)
_LONGEST_SUMMARY = 1_000


@routes.get("/feed.atom")
async def feed(request: web.Request) -> web.Response:
    body = await asyncio.to_thread(_feed, request, SearchState.of(request))
    tag = hashlib.sha256(body).hexdigest()[:32]
    if any(known.value == tag for known in request.if_none_match or ()):
        return web.Response(status=304, headers={"ETag": f'"{tag}"'})
    return web.Response(body=body, content_type="application/atom+xml", charset="utf-8", headers={"ETag": f'"{tag}"'})


def _feed(request: web.Request, state: SearchState) -> bytes:
    entries, base = request.app[CATALOGUE].desk.following.feed(state.text, state.filters), own_address(request)
    words = " · ".join(filter(None, (state.text, *(value for _facet, value in state.filters))))
    own = f"{base}/feed.atom?{state.followed}"
    root = _E.feed(
        _E.id(uuid5(NAMESPACE_URL, own).urn),
        _E.title(clean(_("New books: %(search)s") % {"search": words}) if words else _("New books")),
        _E.updated(_time(max((entry.formats[0].first_seen for entry in entries), default=_NEVER))),
        _E.author(_E.name("Frontlist")),
        _E.link(rel="self", href=own),
        _E.link(rel="alternate", type="text/html", href=f"{base}/?{state.followed}"),
        *(_entry(entry, base) for entry in entries),
    )
    return etree.tostring(root, xml_declaration=True, encoding="utf-8")


def _entry(entry: Entry, base: str) -> etree._Element:
    """Prices are left out, and `updated` stands still, as a reader would show the entry again when they change."""
    book = entry.formats[0]
    formats = _(", ").join(dict.fromkeys(display.format_name(each.format) for each in entry.formats if each.format))
    facts = " · ".join(filter(None, (book.publisher, book.published, formats, book.isbn)))
    summary = " — ".join(filter(None, (facts, (book.description or "")[:_LONGEST_SUMMARY])))
    return _E.entry(
        _E.id(entry.id.urn),
        _E.title(clean(": ".join(filter(None, (book.title, book.subtitle))))),
        _E.link(rel="alternate", type="text/html", href=f"{base}/books/{book.id}"),
        _E.published(_time(book.first_seen)),
        _E.updated(_time(book.first_seen)),
        *(_E("author" if it.role == "author" else "contributor", _E.name(clean(it.name))) for it in book.contributors),
        *(_E.category(term=clean(subject)) for subject in book.subjects),
        _E.summary(clean(summary or book.title)),
    )


def _time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")
