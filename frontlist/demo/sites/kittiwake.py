"""A university press with a JSON API: a has-next flag, a search, formats inside a title, and prices in pence."""

from aiohttp import web

from frontlist.demo.book import DemoBook
from frontlist.demo.redesign import redesigned_json
from frontlist.demo.site import DemoSite


class Kittiwake(DemoSite):
    id = "kittiwake"
    list_path = "/books"
    page_count = 2

    def page_key(self, book: DemoBook) -> str:
        return book.slug

    def routes(self) -> list[web.RouteDef]:
        return [*super().routes(), web.get("/api/titles", self.api)]

    async def api(self, request: web.Request) -> web.Response:
        page = self.page_of(request, request.query.get("q", ""))
        titles = [self._title(book) for book in page.books]
        return web.json_response(redesigned_json({"titles": titles, "hasNext": page.number < page.last}, self.edition))

    def _title(self, book: DemoBook) -> dict[str, object]:
        return {
            "slug": book.slug,
            "name": book.title,
            "subtitle": book.subtitle or None,
            "authors": [{"name": name} for name in book.authors],
            "summary": book.description,
            "discipline": book.subject,
            "series": book.series or None,
            "extent": book.pages,
            "released": book.published.isoformat(),
            "image": f"/covers/{book.isbn}.svg" if book.has_cover else None,
            "editions": [
                {"isbn": edition.isbn, "binding": edition.format, "pence": int(edition.price * 100)}
                for edition in self.formats_on(book.slug)
            ],
        }
