"""A computing publisher with a search endpoint, next links and lazy images."""

from frontlist.demo.site import DemoSite


class DanglingPointer(DemoSite):
    id = "dangling-pointer"
    list_path = "/titles"
    book_path = "/titles/{key}"
    search_path = "/search"
    page_count = 5
