"""A small press that has no config, to be added by pasting its address."""

from frontlist.demo.book import DemoBook
from frontlist.demo.site import DemoSite


class HeronGate(DemoSite):
    id = "heron-gate"
    list_path = "/new-books"
    page_count = 2

    def page_key(self, book: DemoBook) -> str:
        return book.slug
