"""What the application hands to its views."""

from aiohttp import web

from mediator.catalogue import Catalogue

CATALOGUE = web.AppKey("catalogue", Catalogue)
NOTICE = web.AppKey("notice", str)  # shown at the top of every page
