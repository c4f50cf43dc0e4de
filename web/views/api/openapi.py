"""The service's description, in OpenAPI 3.1."""

from importlib.metadata import version

from aiohttp import web

from mediator.search.index import FACETS, SORTS
from web.errors import json_response
from web.search_state import PAGE_SIZE, SHELF_SORTS
from web.views.api.books import LARGEST_OFFSET, LARGEST_PAGE
from web.views.api.schemas import COUNT, SCHEMAS, TEXT, Schema, array_of, object_of, reference
from wrappers.limits import LIMITS

routes = web.RouteTableDef()

_PROBLEMS = {
    "400": "A parameter is not valid.",
    "401": "The server is exposed, and the admin password is missing or wrong.",
    "403": "The request names a foreign host, or is a change that comes from another site's page.",
    "404": "There is no such thing.",
    "409": "The site is switched off, or its config is invalid.",
    "429": "Too many live searches or wrong passwords. Retry-After says how long to wait.",
    "503": "The index is being rebuilt, or the database cannot be used.",
}


def _parameter(name: str, schema: Schema, description: str, place: str = "query") -> Schema:
    return {"name": name, "in": place, "required": place == "path", "description": description, "schema": schema}


def _answer(description: str, schema: Schema, media_type: str = "application/json") -> Schema:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _operation(name: str, summary: str, parameters: list[Schema], answers: Schema, *problems: str) -> Schema:
    failures = {
        status: _answer(_PROBLEMS[status], reference("Problem"), "application/problem+json")
        for status in sorted({*problems, "403", "429", "503"})
    }
    return {"operationId": name, "summary": summary, "parameters": parameters, "responses": answers | failures}


_QUERY = _parameter(
    "q",
    TEXT | {"maxLength": LIMITS.query_characters},
    'Words, "phrases", -word, OR, and fields such as author: or published:2025-03..2025-06. Empty matches all.',
)
_PAGING = [
    _parameter("limit", COUNT | {"maximum": LARGEST_PAGE, "default": PAGE_SIZE}, "How many stored books to give."),
    _parameter("offset", COUNT | {"maximum": LARGEST_OFFSET, "default": 0}, "How many to pass over."),
]
_NARROWING = [
    *(_parameter(facet, array_of(TEXT), f"Any of these values of the {facet} facet.") for facet in FACETS),
    _parameter("shelf", TEXT | {"enum": ["", *SHELF_SORTS]}, "Published in the last half year, or forthcoming."),
    _parameter("sort", TEXT | {"enum": ["", *SORTS]}, "By default relevance, or newest without a query."),
]
_BOOK = _parameter("id", TEXT | {"pattern": "^[0-9]{1,18}$"}, "A book's id.", "path")
_SITE = _parameter("site", TEXT | {"minLength": 1}, "A site's id: its config's file name, less .xml.", "path")

_PATHS = {
    "/api/v1/books": {
        "get": _operation(
            "searchBooks",
            "Search the catalogue",
            [_QUERY, *_NARROWING, *_PAGING],
            {"200": _answer("One page of the matching books.", reference("Books"))},
            "400",
        )
    },
    "/api/v1/books/{id}": {
        "get": _operation(
            "getBook",
            "One book",
            [_BOOK],
            {
                "200": _answer("The book, with its listings.", reference("Book")),
                "302": {"description": "It was merged into the book at Location."},
            },
            "404",
        )
    },
    "/api/v1/live": {
        "get": _operation(
            "searchLive",
            f"Search the catalogue, and ask every site that is on, for up to {LIMITS.live_search_seconds:g} seconds",
            [_QUERY, *_PAGING],
            {"200": _answer("One page of stored books, then those that only the sites found.", reference("LiveBooks"))},
            "400",
        )
    },
    "/api/v1/sites": {
        "get": _operation(
            "listSites",
            "Every site's health",
            [],
            {"200": _answer("The sites, on or off.", object_of(sites=array_of(reference("Site"))))},
        )
    },
    "/api/v1/sites/{site}": {
        "get": _operation(
            "getSite", "One site's health", [_SITE], {"200": _answer("The site.", reference("Site"))}, "404"
        )
    },
    "/api/v1/sites/{site}/runs": {
        "get": _operation(
            "listRuns",
            "A site's recent crawls",
            [_SITE],
            {"200": _answer("Newest first.", object_of(runs=array_of(reference("Run"))))},
            "404",
        )
    },
    "/api/v1/sites/{site}/records": {
        "get": _operation(
            "getRecords",
            "The stored listings of one site or imported source, for the books that match",
            [_SITE, _QUERY],
            {"200": _answer("XML of the shared schema, which `frontlist schema books` prints.", {}, "application/xml")},
            *("400", "404"),
        )
    },
    "/api/v1/sites/{site}/crawl": {
        "post": _operation(
            "requestCrawl",
            "Crawl a site now",
            [_SITE],
            {"202": _answer("Accepted. The crawl is over when `last_run` at Location changes.", reference("Site"))},
            *("401", "404", "409"),
        )
        | {"security": [{"adminPassword": []}, {}]}
    },
    "/healthz": {
        "get": _operation(
            "checkHealth",
            "Whether the server and its database answer",
            [],
            {"200": _answer("They do.", object_of(status=TEXT | {"const": "ok"}, books=COUNT))},
        )
    },
}
_BEARER = {
    "type": "http",
    "scheme": "bearer",
    "description": "The admin password. Only a server that is open to others asks for it.",
}


@routes.get("/openapi.json")
async def description(request: web.Request) -> web.Response:
    about = "One search over publishers' new books. Later versions may add keys, parameters and states."
    return json_response(
        {
            "openapi": "3.1.0",
            "info": {"title": "Frontlist", "version": version("frontlist"), "description": about},
            "paths": _PATHS,
            "components": {"schemas": SCHEMAS, "securitySchemes": {"adminPassword": _BEARER}},
        }
    )
