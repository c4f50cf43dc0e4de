"""Display attributes: what an element can be recognised by, and how far each sign can be trusted."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from lxml import etree

from wrappers.learn.paths import Test, quoted

_MEANING = ("itemprop", "property", "itemtype", "data-testid", "data-label", "data-field", "rel", "name", "role")
_PRESENTATION = ("color", "size", "face", "align", "valign", "width", "colspan", "bgcolor")
_STATE = re.compile(
    r"(?:^|[-_])(?:odd|even|alt|first|last|active|current|selected|open|hover|focus|loaded|visible|hidden|on|off)$"
    r"|^(?:is|has|ng)-",
    re.IGNORECASE,
)
_NAME_AND_HASH = re.compile(r"([A-Za-z][A-Za-z_-]{3,}[a-z]__)(?=[a-z_-]*[A-Z\d])(?![a-z]{3}|[A-Z][a-z]{3})[\w-]{5}")
_GENERATED = re.compile(r"^(?:css|sc|jsx|svelte)-|\d{3}|\d[a-zA-Z]+\d|[-_](?=[a-z]*\d)(?=\d*[a-z])[\da-z]{5,}$")
_HASH = re.compile(r"(?:^|[-_])(?=[A-Za-z\d]*\d[A-Za-z])[A-Za-z\d]{5,8}$|^(?:css|sc|jsx|svelte)-")
_NUMBERED = re.compile(r"\d")
_LAYOUT = re.compile(
    r"^(?:col|row$|span\d|grid|flex|clear|pull-|float|left$|right$|center$|small|large|bold|container$|wrap|inner$"
    r"|(?:text|font|bg|border|d|w|h|[mp][tblrxy]?|items|justify|align|gap)-)|:"
)
_ASIDE_TAGS = frozenset({"nav", "aside", "footer", "select", "noscript"})
_ASIDE = re.compile(r"related|recommend|similar|sponsor|breadcrumb|promoted|upsell|^side-?bar|^footer", re.IGNORECASE)
_CSS_WORD = re.compile(r"[A-Za-z][\w-]*")


def name_of(element: etree._Element) -> str:
    """The element's name as an XPath step."""
    return _step_name(str(element.tag))


@lru_cache(maxsize=1024)
def _step_name(tag: str) -> str:
    if tag.startswith("{"):
        return f"*[local-name()='{tag.rpartition('}')[2]}']"
    return tag if re.fullmatch(r"[^\W\d][\w.-]*", tag) else "*"


@lru_cache(maxsize=8192)
def _distrust(token: str) -> float:
    if _STATE.search(token):
        return 2.5
    if _GENERATED.search(token):
        return 1.6
    return 0.6 * bool(_LAYOUT.search(token)) + 0.4 * bool(_NUMBERED.search(token))


def _class_risk(token: str) -> float:
    """A hash lasts until the site is next built, and a number only to the next record."""
    return min(_distrust(token), 0.9) if _HASH.search(token) and not _STATE.search(token) else _distrust(token)


def stable_classes(element: etree._Element) -> frozenset[str]:
    return _stable(element.get("class", ""))


@lru_cache(maxsize=8192)
def _stable(classes: str) -> frozenset[str]:
    return frozenset(stem for stem in map(_stem, classes.split()) if _distrust(stem) < 1.5)


def _stem(token: str) -> str:
    """`Book_title__x9K2a` is a name that a person gave, and a hash."""
    return found[1] if (found := _NAME_AND_HASH.fullmatch(token)) else token


def css_name(element: etree._Element) -> str | None:
    classes = sorted(filter(_CSS_WORD.fullmatch, stable_classes(element)), key=lambda token: (_distrust(token), token))
    test = "" if not classes else f"[class*={classes[0]}]" if classes[0].endswith("__") else f".{classes[0]}"
    return f"{element.tag!s}{test}" if _CSS_WORD.fullmatch(str(element.tag)) else None


def is_aside(element: etree._Element) -> bool:
    """Whether it stands in a menu, or among things that are only recommended."""
    return any(
        node.tag in _ASIDE_TAGS or (node.tag != "body" and _names_aside(node.get("class", ""), node.get("id", "")))
        for node in (element, *element.iterancestors())
    )


@lru_cache(maxsize=8192)
def _names_aside(classes: str, identifier: str) -> bool:
    return any(map(_ASIDE.search, [*classes.split(), identifier]))


def look_alike(one: etree._Element, other: etree._Element) -> bool:
    ours, theirs = stable_classes(one), stable_classes(other)
    return one.tag == other.tag and (ours == theirs or not ours.isdisjoint(theirs))


class Display:
    """The tests for the elements of some pages."""

    def __init__(self, roots: Iterable[etree._Element]) -> None:
        self._classes: dict[object, set[str]] = defaultdict(set)
        for root in roots:
            for element in root.iter():
                if classes := element.get("class"):
                    self._classes[element.tag].add(classes)
        self._holders: dict[tuple[object, str], set[str]] = {}
        self._tests: dict[etree._Element, list[Test]] = {}

    def tests(self, element: etree._Element) -> list[Test]:
        """The most trustworthy first."""
        if element not in self._tests:
            self._tests[element] = sorted(self._all_tests(element), key=lambda test: test.risk)
        return self._tests[element]

    def _all_tests(self, element: etree._Element) -> list[Test]:
        tokens = [token for token in element.get("class", "").split()[:12] if quoted(f" {token} ") == f"' {token} '"]
        found = [
            Test(self._class_test(element, token), 0.2 + 0.02 * index + _class_risk(_stem(token)))
            for index, token in enumerate(tokens)
        ]
        risks = {"id": 0.1} | dict.fromkeys(_MEANING, 0.3) | dict.fromkeys(_PRESENTATION, 0.8) | {"itemprop": 0.05}
        for name, text in element.items():
            if name in risks and 0 < len(text) < 80 and (literal := quoted(text)):
                doubt = 0 if name in _PRESENTATION else _distrust(text) * (2 if name == "id" else 1)
                found.append(Test(f"@{name}={literal}", risks[name] + doubt))
        return found

    def _class_test(self, element: etree._Element, token: str) -> str:
        """The shortest test that tells this token from all others on the pages."""
        if _stem(token) != token:
            return f"contains(@class,'{_stem(token)}')"
        if (element.tag, token) not in self._holders:
            self._holders[element.tag, token] = {text for text in self._classes[element.tag] if token in text}
        holders = self._holders[element.tag, token]
        if holders == {token} and element.tag not in ("li", "article", "tr"):  # those gain state classes
            return f"@class='{token}'"
        if all(token in classes.split() for classes in holders):
            return f"contains(@class,'{token}')"
        if all(classes == token or token not in classes.split() for classes in holders):
            return f"@class='{token}'"
        return f"contains(concat(' ',normalize-space(@class),' '),' {token} ')"
