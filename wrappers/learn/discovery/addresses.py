"""The links on a page that lead to its site's new books, or to a feed of them."""

import re

from wrappers.extract.page import Page
from wrappers.extract.text import visible_text
from wrappers.learn.discovery.words import NEWS_WORD
from wrappers.links import link_key

_BOOKS = r"(?:books?|titles|releases|arrivals|publications)"
# The better kind of list first. Each is tried on a link's words, and on its address.
_LISTS = [
    re.compile(words, re.IGNORECASE)
    for words in (
        rf"\b(?:new(?:est)?|latest|recent)[ _-]?{_BOOKS}\b|\bjust[ -](?:published|released|in)\b|^/?new/?$"
        r"|\bnew(?: and | & |-and-)(?:forth|note|nota|up|rec)|新[书書刊]|最新(?:图书|圖書|出版)|신간|새로 ?나온"
        r"|neuerscheinungen|nouveaut[eé]s|novedades|nowości|novità|новинки",
        r"\bforthcoming\b|\bcoming[ -]soon\b|近刊|即将出版",
        rf"^/?(?:(?:all|our|browse)[ -])?(?:{_BOOKS}|catalog(?:ue)?|(?:book)?(?:shop|store))/?$"
        r"|^(?:全部)?[图圖][书書](?:中心|目录|列表)?$|^書籍(?:一覧|案内)?$|^(?:전체 ?)?도서(?: ?목록)?$"
        r"|^(?:bücher|livres|libros|książki|книги)$",
    )
]
_HOME = re.compile(r"[^/?]+(?:/[a-z]{2}(?:[-_][a-z]{2,4})?)?/?(?:(?:index|default|home|main)(?:\.\w+)?/?)?", re.I)
_FEED = re.compile(r"(?:\.(?:atom|rss)|/(?:feed|rss|atom|opds)(?:\.xml|/)?)$")


def host_of(url: str) -> str:
    return re.split("[/?]", link_key(url))[0]


def same_site(one: str, other: str) -> bool:
    """Also where one is on a subdomain of the other, as a shop often is."""
    short, long = sorted((host_of(one), host_of(other)), key=len)
    return one.startswith(("http://", "https://")) and f".{long}".endswith(f".{short}")


def is_home(url: str) -> bool:
    return bool(_HOME.fullmatch(link_key(url).removesuffix("?")))


def list_links(page: Page) -> list[str]:
    """The likeliest first."""
    ranked = []
    for link in () if page.is_json else page.tree.iterfind(".//a[@href]"):
        address = page.resolve(link.get("href", "")).partition("#")[0]
        words = visible_text(link) or " ".join(image.get("alt", "") for image in link.iter("img"))
        if (
            not same_site(address, page.url)
            or link_key(address) == link_key(page.url)
            or NEWS_WORD.search(words.lower())
        ):
            continue
        texts = (words if len(words) < 30 else "", re.sub(r"^https?://[^/]*", "", address)[:40])
        ranked += [
            (2 * rank + by_address, address)
            for rank, pattern in enumerate(_LISTS)
            for by_address, text in enumerate(texts)
            if pattern.search(text)
        ]
    return list(dict.fromkeys(address for _, address in sorted(ranked, key=lambda entry: entry[0])))


def feed_links(page: Page) -> list[str]:
    found = []
    for link in () if page.is_json or page.is_xml else page.tree.iter("link", "a"):
        address, kind = link.get("href", ""), link.get("type", "")
        if (re.search("rss|atom|opds", kind) or _FEED.search(address)) and "comment" not in address:
            found.append(page.resolve(address))
    return [address for address in dict.fromkeys(found) if address.startswith(("http://", "https://"))]
