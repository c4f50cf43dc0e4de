"""What the application hands to its views."""

from aiohttp import web

from mediator.catalogue import Catalogue
from mediator.studio import Studio

CATALOGUE = web.AppKey("catalogue", Catalogue)
STUDIO = web.AppKey("studio", Studio)
NOTICE = web.AppKey("notice", str)  # shown at the top of every page
