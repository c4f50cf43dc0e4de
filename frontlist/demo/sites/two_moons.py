"""A bilingual shop that repeats the publishers' books in its own spellings, at a discount."""

from decimal import Decimal

from frontlist.demo.book import DemoBook
from frontlist.demo.site import DemoSite

STOCKS_ONE_BOOK_IN = 4
DISCOUNTS_PERCENT = (10, 15, 20, 25)


class TwoMoons(DemoSite):
    """A book's `price` is the publisher's; the shop shows it as the list price, beside its own."""

    id = "two-moons"
    list_path = "/new"
    book_path = "/item/{key}"
    search_path = "/find"
    page_count = 5

    def discount_percent(self, book: DemoBook) -> int:
        return DISCOUNTS_PERCENT[int(book.isbn) % len(DISCOUNTS_PERCENT)]

    def sale_price(self, book: DemoBook) -> Decimal:
        return round(book.price * (100 - self.discount_percent(book)) / 100, 2)


def shop_stock(sold_elsewhere: list[DemoBook], exclusive: list[DemoBook]) -> list[DemoBook]:
    printed = [book for book in sold_elsewhere if book.format != "e-book"]
    return printed[::STOCKS_ONE_BOOK_IN] + exclusive
