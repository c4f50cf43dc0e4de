"""A feed's entry, with its children found by name whatever prefixes the feed chose."""

import re
from html import escape

from lxml import etree

from wrappers.extract.described.values import address, first, inner_markup
from wrappers.extract.effort import check_effort
from wrappers.extract.page import Page
from wrappers.links import resolve

# These vocabularies reuse the names of RSS and Atom for other things.
_PREFIXES = {"purl.org/dc/": "dc:", "search.yahoo.com/mrss": "media:", "itunes.com": "itunes:"}
_REGISTRY = "http://www.iana.org/assignments/relation/"  # a relation may be named in full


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
        return [_markup(child).strip() for child in self.all(*names)]

    def link(self, rel: str, kind: str = "") -> str:
        """The first Atom link of this relation whose media type, if it has one, is of this kind."""
        for link in self.all("link"):
            if (
                link.get("rel", "alternate").removeprefix(_REGISTRY) == rel
                and kind in link.get("type", kind)
                and link.get("href")
            ):
                return self.resolve(link.get("href", ""), link)
        return ""

    def resolve(self, link: str, holder: etree._Element | None = None) -> str:
        if link and (base := (self.element if holder is None else holder).base):
            return resolve(resolve(self.page.url, base), link)
        return address(self.page, link)

    @staticmethod
    def attribute(element: etree._Element, name: str) -> str:
        """The attribute of this name, in any namespace."""
        return first(value for key, value in element.items() if key.rpartition("}")[2] == name)


def _markup(element: etree._Element) -> str:
    """Atom says what its text is. Content of another media type is Base64."""
    kind = element.get("type", "")
    if kind == "text" and not len(element) and re.search("<[a-zA-Z]", element.text or ""):
        return f"<p>{escape(element.text or '')}</p>"
    return "" if "/" in kind and not re.search("^text/|xml$", kind) else inner_markup(element)
