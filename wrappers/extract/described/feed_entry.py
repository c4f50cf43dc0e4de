"""A feed's entry, with its children found by name whatever prefixes the feed chose."""

from lxml import etree

from wrappers.extract.described.values import address, first, inner_markup
from wrappers.extract.effort import check_effort
from wrappers.extract.page import Page
from wrappers.links import resolve

# These vocabularies reuse the names of RSS and Atom for other things.
_PREFIXES = {"purl.org/dc/": "dc:", "search.yahoo.com/mrss": "media:", "itunes.com": "itunes:"}


class Entry:
    def __init__(self, element: etree._Element, page: Page) -> None:
        check_effort()
        self.element = element
        self.page = page
        self._children: dict[str, list[etree._Element]] = {}
        for child in element:
            namespace, _, name = str(child.tag).lower().rpartition("}")
            # A prefix that the feed forgot to declare stays in the name.
            prefix = first(prefix for mark, prefix in _PREFIXES.items() if mark in namespace)
            self._children.setdefault(prefix + name, []).append(child)

    def all(self, *names: str) -> list[etree._Element]:
        return [child for name in names for child in self._children.get(name, ())]

    def texts(self, *names: str) -> list[str]:
        return [text for child in self.all(*names) if (text := (child.text or "").strip())]

    def text(self, *names: str) -> str:
        return first(self.texts(*names))

    def markup(self, *names: str) -> list[str]:
        return [inner_markup(child).strip() for child in self.all(*names)]

    def link(self, rel: str, kind: str = "") -> str:
        """The first Atom link of this relation whose media type, if it has one, is of this kind."""
        for link in self.all("link"):
            if link.get("rel", "alternate") == rel and kind in link.get("type", kind) and link.get("href"):
                return self.resolve(link.get("href", ""))
        return ""

    def resolve(self, link: str) -> str:
        if link and self.element.base:
            return resolve(resolve(self.page.url, self.element.base), link)
        return address(self.page, link)

    @staticmethod
    def attribute(element: etree._Element, name: str) -> str:
        """The attribute of this name, in any namespace."""
        return first(value for key, value in element.items() if key.rpartition("}")[2] == name)
