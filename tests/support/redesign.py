"""A site that has changed, as the operator then finds it."""

from tests.support.shelves import book, shelf, swapped


def hold_records(frontlist, site):
    """The titles and authors of `press` change places. Its page is held, and a repair waits."""
    site["/"] = shelf(*map(book, range(12)))
    frontlist.add_site("press", site.url, attributes='repair="propose"')
    frontlist("crawl", "press")
    site["/"] = shelf(*(swapped(book(number), "title", "author") for number in range(12)))
    frontlist("crawl", "press", status=1)
