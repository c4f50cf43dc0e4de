"""The web service. `openapi` describes what the other modules answer."""

from web.views.api import books, openapi, sites

routes = [*books.routes, *sites.routes, *openapi.routes]
