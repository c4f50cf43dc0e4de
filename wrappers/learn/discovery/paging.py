"""How a list goes on: by a link to the next page, or else by a number in its address."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from lxml import etree

from wrappers.config.types import Paging, Selector, Value
from wrappers.extract.page import Page
from wrappers.extract.text import squeeze, visible_text
from wrappers.extract.values import read_values
from wrappers.learn.discovery.addresses import same_site
from wrappers.learn.discovery.data.fields import Keys, expression
from wrappers.learn.discovery.words import name_words
from wrappers.learn.display import stable_classes
from wrappers.learn.paths import quoted
from wrappers.links import link_key

_NEXT = re.compile(
    r"\W*(?:(?:go to )?next(?: page| \d+| results)?|older(?: \w+)?|(?:load|show) more(?: \w+)?"
    r"|more (?:books|titles|results)|weiter|nächste(?: seite)?|(?:page )?suivante?|siguiente|następna(?: strona)?"
    r"|próxima|далее|[下后後]一?[页頁]|次(?:へ|の?ページへ?|の\d+件)?|다음(?: ?페이지)?)(?:\W+[下后後]一?[页頁])?\W*",
    re.IGNORECASE,
)
_ARROWS = (">", "›", "→", "＞", "❯", "»", ">>", "▶")  # the doubled ones may mean the last page, so they go last
_PAGE_NUMBER = re.compile(r"\W*(?:page |第)?(\d{1,4})[页頁]?\W*", re.IGNORECASE)
_PAGE_PARAMETER = re.compile(
    r"(?i)(?<=[?&])(?:p|pg|paged?|page_?(?:no|num|number|index)|cur(?:rent)?_?page|current)=(\d+)"
)
_OFFSET_PARAMETER = re.compile(r"(?i)(?<=[?&])(?:offset|start|skip|from)=(\d+)(?![^&])")
_SIZE_PARAMETER = re.compile(r"(?i)[?&](?:limit|rows|count|size|page_?size|per_?page)=([1-9]\d*)")


class Route(NamedTuple):
    """The addresses to start from, which may hold {page} or {offset}, and how to go on from them."""

    urls: tuple[str, ...]
    paging: Paging


def discover_paging(page: Page) -> Paging | None:
    """By the link to the next page. `discover_route` also knows paging that changes the list's address."""
    if page.is_xml:
        return None  # a feed's own link is followed unasked
    rules = _json_next(page) if page.is_json else _markup_next(page)
    return next((Paging(next=rule) for rule in rules), None)


def discover_route(page: Page) -> Route:
    url = plain_address(page)
    if not url.startswith(("http://", "https://")):
        return Route((), discover_paging(page) or Paging())
    if paging := discover_paging(page):
        return Route((url,), paging)
    return (_json_route(page, url) if page.is_json else _numbered_route(page, url)) or Route((url,), Paging())


def plain_address(page: Page) -> str:
    """The page's address, spelled so that a config finds no placeholder in it, nor an = to append a number to."""
    return re.sub("=$", "=&", page.url.partition("#")[0].replace("{", "%7B").replace("}", "%7D"))


def has_pager(page: Page) -> bool:
    """Whether the page offers more pages in any way, if only to scripts."""
    controls = () if page.is_json else page.tree.iter("a", "button")
    words = [visible_text(control) for control in controls if not _is_off(control)]
    # A “Show more” in each item unfolds its text.
    return 0 < sum(bool(_NEXT.fullmatch(text)) for text in words) < 3 or ("2", "3") in pairwise(words)


def _is_off(control: etree._Element) -> bool:
    around = [control, *control.iterancestors()][:2]
    names = " ".join(f"{node.get('class', '')} {' '.join(node.keys())}" for node in around)
    return bool(re.search("disabled|carousel|slide|swiper|slick", names))


def _leads_on(page: Page, link: str) -> bool:
    target = page.resolve(link)
    if not link or link.startswith(("#", "javascript:")) or link_key(target) == link_key(page.url):
        return False
    return not page.url or same_site(target, page.url)


def _markup_next(page: Page) -> Iterator[Value]:
    links = [link for link in page.tree.iter("a", "link") if _leads_on(page, link.get("href", ""))]
    ranked = sorted(((rank, at) for at, link in enumerate(links) if (rank := _rank(link)) is not None))
    for _, at in ranked[:10]:
        for selector in _selectors(links[at]):
            # It must not also find the link to the page before, which may stand first on later pages.
            if set(read_values(Value(selector), page, "link")) == {links[at].get("href")}:
                yield Value(selector)


def _names(link: etree._Element) -> list[str]:
    pictures = (image.get("alt", "") for image in link.iter("img"))
    return [visible_text(link), link.get("aria-label", ""), link.get("title", ""), *pictures]


def _rank(link: etree._Element) -> float | None:
    if "next" in link.get("rel", "").split():
        return 0
    if link.tag != "a" or _is_off(link):
        return None
    if any(map(_NEXT.fullmatch, _names(link))):
        return 1
    if any("next" in name_words(node.get("class", "")) for node in [link, *link.iterancestors()][:2]):
        return 2
    text = visible_text(link)
    return 3 + _ARROWS.index(text) if text in _ARROWS and re.search(r"\d", link.get("href", "")) else None


def _selectors(link: etree._Element) -> Iterator[Selector]:
    if "next" in link.get("rel", "").split():
        yield Selector("css", f"{link.tag!s}[rel~=next]")
    for node, path in zip([link, *link.iterancestors()], ("a.{}", ".{} > a"), strict=False):
        names = sorted(name for name in stable_classes(node) if re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII))
        yield from (Selector("css", path.format(name)) for name in names if "next" in name_words(name))
    text = squeeze("".join(link.itertext()))
    if (_NEXT.fullmatch(text) or text in _ARROWS) and (literal := quoted(text)):
        yield Selector("xpath", f"//a[normalize-space()={literal}]")
        yield Selector("xpath", f"//a[normalize-space(translate(., '\xa0\u3000', '  '))={literal}]")
    for node, name in ((link, "aria-label"), (link, "title"), *((image, "alt") for image in link.iter("img"))):
        if _NEXT.fullmatch(node.get(name, "")) and (literal := quoted(node.get(name, ""))):
            yield Selector("xpath", f"//a[{'' if node is link else './/img/'}@{name}={literal}]")


def _numbered_route(page: Page, url: str) -> Route | None:
    """Links that show a page's number, and whose addresses differ in a number that goes with it."""
    votes = Counter[tuple[str, int, int]]()
    for link in page.tree.iter("a"):
        shown = _PAGE_NUMBER.fullmatch(visible_text(link))
        if shown and 1 < (number := int(shown[1])) < 1000 and _leads_on(page, link.get("href", "")):
            address = page.resolve(link.get("href", "")).partition("#")[0]
            for found in re.compile(r"(?<![\d%])\d{1,6}(?!\d)").finditer(address, address.find("/", 8)):
                before, value, after = address[: found.start()], int(found[0]), address[found.end() :]
                if value in (number, number - 1):
                    votes[f"{before}{{page}}{after}", value - number + 1, 0] += 2 + ("pag" in before[-12:].lower())
                elif value and value % (number - 1) == 0 and _OFFSET_PARAMETER.search(address[: found.end()][-16:]):
                    votes[f"{before}{{offset}}{after}", 1, value // (number - 1)] += 2
    if not votes:
        return None
    template, first, size = votes.most_common(1)[0][0]
    numbered = re.escape(template).replace(r"\{page\}", r"\d+")
    if "{page}" in template.partition("?")[0] and "/page/" not in template and not re.fullmatch(numbered, url):
        return Route((url, template), Paging(first + 1))  # as in index.html, index_2.html
    return Route((template,), Paging(first, size=size or None))


def _scalars(node: Any, keys: Keys = ()) -> Iterator[tuple[Keys, set[str], Any]]:
    """The values outside any array, with the words of their keys."""
    if not isinstance(node, dict):
        yield keys, {word for key in keys[-2:] for word in name_words(str(key))}, node
    elif len(keys) < 4:
        for key, inner in node.items():
            yield from _scalars(inner, (*keys, key))


def _json_next(page: Page) -> Iterator[Value]:
    for keys, words, value in _scalars(page.json):
        if (
            "next" in words
            and isinstance(value, str)
            and value.startswith(("http", "/", "?"))
            and _leads_on(page, value)
        ):
            yield Value(Selector("json", expression(keys)))


def _json_route(page: Page, url: str) -> Route | None:
    flags = (keys for keys, words, value in _scalars(page.json) if isinstance(value, bool) and words & {"next", "more"})
    more = next((Value(Selector("json", expression(keys))) for keys in flags), None)
    if found := _PAGE_PARAMETER.search(url):
        return Route(
            (f"{url[: found.start(1)]}{{page}}{url[found.end() :]}",), Paging(min(int(found[1]), 1), more=more)
        )
    if (found := _OFFSET_PARAMETER.search(url)) and (size := _SIZE_PARAMETER.search(url)):
        return Route((f"{url[: found.start(1)]}{{offset}}{url[found.end() :]}",), Paging(size=int(size[1]), more=more))
    if more or any(words & {"page", "pages"} for _, words, _ in _scalars(page.json)):
        return Route((f"{url}{'&' if '?' in url else '?'}page={{page}}",), Paging(more=more))
    return None
