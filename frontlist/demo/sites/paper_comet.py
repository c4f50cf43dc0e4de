"""A small press with an OPDS feed, which needs no rules."""

from aiohttp import web

from frontlist.demo.site import TEMPLATES, DemoSite


class PaperComet(DemoSite):
    id = "paper-comet"
    list_path = "/new"
    has_rules = False
    page_count = 2

    def routes(self) -> list[web.RouteDef]:
        return [*super().routes(), web.get("/feed.atom", self.feed)]

    async def feed(self, request: web.Request) -> web.Response:
        feed = TEMPLATES.get_template("paper-comet/feed.xml").render(site=self, page=self.page_of(request, ""))
        return web.Response(text=feed, content_type="application/atom+xml")
