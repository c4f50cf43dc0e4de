"""The visitor's language. Every text that a page shows goes through these functions."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh-CN": "简体中文"}  # each in its own words
COOKIE = "frontlist_language"
FOR_PROGRAMS = ("/api/", "/openapi.json", "/healthz")  # always in English

_BY_PRIMARY_TAG = {"*": ENGLISH} | {tag.partition("-")[0]: tag for tag in LANGUAGES}
_WISH = re.compile(r"(\*|[a-z]+)(?:[-_][\w-]*)?(?:;q=([01](?:\.[0-9]*)?))?")
# `asyncio.to_thread` takes this along, so a page that is rendered in a thread keeps its request's language.
_current = ContextVar("language", default=ENGLISH)


def current() -> str:
    return _current.get()


def locale() -> Locale:
    return _locale(current())


def gettext(text: str) -> str:
    return _translations(current()).gettext(text)


def ngettext(one: str, many: str, number: int) -> str:
    return _translations(current()).ngettext(one, many, number)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


@web.middleware
async def choose_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    chosen = ENGLISH if request.path.startswith(FOR_PROGRAMS) else request.cookies.get(COOKIE, "")
    with speaking(chosen if chosen in LANGUAGES else preferred(request.headers.get("Accept-Language", ""))):
        return await handler(request)


async def add_vary_header(request: web.Request, response: web.StreamResponse) -> None:
    if not (request.path.startswith(("/static/", *FOR_PROGRAMS)) or response.content_type.startswith("image/")):
        response.headers.add("Vary", "Accept-Language, Cookie")


def preferred(accept_language: str) -> str:
    """The heaviest wish that can be met, and of equals the first. Regions and scripts are not told apart."""
    wishes = filter(None, map(_WISH.fullmatch, "".join(accept_language.lower().split()).split(",")))
    offers = [(float(wish[2] or 1), _BY_PRIMARY_TAG[wish[1]]) for wish in wishes if wish[1] in _BY_PRIMARY_TAG]
    weight, language = max(offers, key=lambda offer: offer[0], default=(0, ENGLISH))
    return language if weight else ENGLISH


@cache
def po_file(language: str) -> Catalog:
    with (Path(__file__).with_name("locales") / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


@cache
def _translations(language: str) -> NullTranslations:
    """Compiled in memory, so that there is no build step and no second file to go stale."""
    if language == ENGLISH:
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, po_file(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")
