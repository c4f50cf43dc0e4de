"""A trade publisher: a numbered list says little, and each title's page lists its formats."""

from frontlist.demo.book import DemoBook
from frontlist.demo.site import DemoSite


class MarshLantern(DemoSite):
    id = "marsh-lantern"
    list_path = "/catalogue"
    page_count = 4

    def page_key(self, book: DemoBook) -> str:
        return book.slug
