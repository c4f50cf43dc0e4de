"""What a page shows, with no rules: whether a known value is still there, and how it is spelled now."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TypeAlias

from wrappers.config.types import Value
from wrappers.errors import ExtractError
from wrappers.extract.documents import json_text
from wrappers.extract.page import Page
from wrappers.extract.text import STRUCK, image_address, link_address, visible_text
from wrappers.extract.values import ADDRESS_FIELDS, read_values
from wrappers.learn.discovery.data.documents import embedded
from wrappers.learn.kinds import SPELLINGS, letters
from wrappers.learn.repair.values import fact, leaf

Steps: TypeAlias = tuple[Value, ...]

_KIND_OF_FIELD = {"isbn": "isbn", "published": "date", "price": "price", "list_price": "price"}


def within(steps: Steps, page: Page) -> Page | None:
    """The document that `<within>` steps lead to."""
    for step in steps:
        try:
            [text, *_] = read_values(step, page)
        except (ValueError, ExtractError):
            return None
        page = Page(page.url, text, page.encoding, name=page.name)
    return page


def is_readable(document: Page) -> bool:
    with suppress(ExtractError):
        return not document.is_json or document.json is not None
    return False


class Sight:
    """One document. `inner` are those inside it: JSON in a script, or HTML in JSON."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._spellings: dict[str, dict[str, str]] = {}

    @cached_property
    def inner(self) -> dict[Value, "Sight"]:
        return {step: Sight(document) for step, document in embedded(self.page)} if is_readable(self.page) else {}

    @cached_property
    def text(self) -> str:
        if not is_readable(self.page):
            return ""
        return json_text(self.page.json) if self.page.is_json else visible_text(self.page.tree)

    def headings(self, path: str = "//title | //h1") -> list[str]:
        return [] if self.page.is_json else ["".join(node.itertext()) for node in self.page.tree.xpath(path)]

    @cached_property
    def _source(self) -> str:
        """The text and the attributes."""
        nodes = () if self.page.is_json else self.page.tree.iter()
        return " ".join([self.text, *(text for node in nodes for name, text in node.items() if name != "class")])

    @cached_property
    def _letters(self) -> str:
        # JSON's strings have escapes, and may hold markup.
        return letters(re.sub(r"\\[nrt]|</?[a-z][^<>]*>", "", self._source) if self.page.is_json else self._source)

    def shows(self, name: str, text: str) -> bool:
        """Also in a document inside this one."""
        return self.spelling(name, text) is not None or any(sight.shows(name, text) for sight in self.inner.values())

    def spelling(self, name: str, text: str) -> str | None:
        """The value as this document has it, if it does."""
        name = leaf(name)
        if name not in self._spellings:
            counts = Counter(self._candidates(name)).most_common()
            self._spellings[name] = {fact(name, found, self.page): found for found, _ in reversed(counts)}
        respelled = self._spellings[name].get(fact(name, text, self.page)) if self._spellings[name] else None
        if name in ADDRESS_FIELDS:
            return respelled or (text if text in self._source else None)
        if respelled:
            return text if text in self._source else respelled
        is_struck = name == "price" and letters(text) in self._struck
        return text if letters(text) and letters(text) in self._letters and not is_struck else None

    @cached_property
    def _struck(self) -> str:
        return "" if self.page.is_json else letters(" ".join(map(visible_text, self.page.tree.iter(*STRUCK))))

    def _candidates(self, name: str) -> Iterator[str]:
        if name in ADDRESS_FIELDS and not self.page.is_json:
            tag, address = ("a", link_address) if name == "link" else ("img", image_address)
            yield from filter(None, map(address, self.page.tree.iter(tag)))
        elif kind := _KIND_OF_FIELD.get(name):
            is_asked = name == "price" and not self.page.is_json
            text = visible_text(self.page.tree, set(self.page.tree.iter(*STRUCK))) if is_asked else self.text
            for spelling in SPELLINGS[kind]:
                # The look behind keeps a long run of digits or capitals from being tried at each of its places.
                yield from re.findall(rf"(?<![\dA-Z])(?:{spelling})", text)
