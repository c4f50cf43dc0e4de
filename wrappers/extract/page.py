"""A page as it was fetched or saved, readable as text, as markup or as JSON."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, html_to_unicode

from wrappers.errors import ExtractError
from wrappers.extract.documents import parse_html, parse_json, parse_xml
from wrappers.links import resolve

_FIRST_TAG = re.compile(r"<(?![?!])(?:[\w.-]+:)?([\w.-]+)")
_XML_ROOTS = {"rss", "feed", "rdf", "onixmessage", "urlset", "sitemapindex"}
_HTML_ROOTS = {"html", "head", "body", "div", "table", "tr", "ul", "li", "p"}


@dataclass(frozen=True)
class Page:
    url: str
    text: str
    encoding: str = "utf-8"
    content_type: str = ""
    name: str = ""  # what to call it in a message: its address, or the file that it was saved in

    @classmethod
    def decode(
        cls, url: str, body: bytes, content_type: str = "", encoding: str | None = None, name: str = ""
    ) -> "Page":
        """`encoding` is the config's, which settles only what the page leaves open."""
        hint = f"; charset={encoding}" if encoding and not html_body_declared_encoding(body) else ""
        used, text = html_to_unicode(content_type + hint, body, url=url)
        return cls(url, text, used, content_type, name or url)

    @cached_property
    def root_name(self) -> str:
        """The name of the first element, in lower case and without its prefix."""
        head = re.sub(r"<!--.*?(?:-->|$)", "", self.text[:4000], flags=re.DOTALL).lstrip()
        found = _FIRST_TAG.search(head) if head.startswith("<") else None
        return found[1].lower() if found else ""

    @property
    def is_json(self) -> bool:
        return self.text[:1000].lstrip().startswith(("{", "["))

    @property
    def is_xml(self) -> bool:
        # Servers mislabel freely, so the root element has the last word.
        declared = self.text[:100].lstrip().startswith("<?xml") or "xml" in self.content_type
        return self.root_name in _XML_ROOTS or (declared and self.root_name not in _HTML_ROOTS)

    @cached_property
    def tree(self) -> etree._Element:
        return parse_xml(self.text) if self.is_xml else parse_html(self.text)

    @cached_property
    def json(self) -> Any:
        try:
            return parse_json(self.text)
        except ValueError as error:
            remedy = "The site may have sent an error page; open the address in a browser."
            raise ExtractError(f"the reply is not JSON ({error})", where=self.name, remedy=remedy) from error

    @cached_property
    def _base(self) -> str:
        declared = None if self.is_json else self.tree.find(".//base[@href]")
        return self.url if declared is None else resolve(self.url, str(declared.get("href")))

    def resolve(self, link: str) -> str:
        return resolve(self._base, link, self.encoding)
