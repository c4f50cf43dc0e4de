"""How a list goes on."""

from wrappers.config.types import Paging, Selector, Value
from wrappers.extract.page import Page


def discover_paging(page: Page) -> Paging | None:
    if not page.is_json and page.tree.xpath("//*[@rel='next'][@href]"):
        return Paging(next=Value(Selector("css", "[rel=next]")))
    return None
