"""OPDS 2: a feed, or one publication, in JSON."""

from typing import Any

from wrappers.extract.described.feeds import ACQUISITION, ONLY_NAVIGATION
from wrappers.extract.described.values import (
    address,
    as_list,
    first,
    isbns_in,
    objects,
    person,
    plain_text,
    price,
    record_of,
    scalar,
)
from wrappers.extract.extracted import Extracted
from wrappers.extract.page import Page
from wrappers.schema.contributors import parse_role
from wrappers.schema.types import RawRecord

_CREDITS = ("author", "editor", "translator", "illustrator", "artist", "narrator", "contributor", "introduction")


def is_opds(document: Any) -> bool:
    if not isinstance(document, dict) or not isinstance(document.get("metadata"), dict):
        return False
    return bool({"publications", "navigation", "groups"} & document.keys()) or _is_publication(document)


def read_opds(page: Page) -> Extracted:
    feed = page.json
    shelves = [feed, *objects(feed.get("groups"))]
    publications = [found for shelf in shelves for found in objects(shelf.get("publications"))]
    if not publications and _is_publication(feed):
        publications = [feed]
    records = [record for found in publications if "title" in (record := _record(found, page))]
    miss = None
    if publications and not records:
        miss = "no publication of the feed has a title"
    elif not records and "publications" not in feed and any(shelf.get("navigation") for shelf in shelves):
        miss = ONLY_NAVIGATION
    return Extracted(records, page, miss, _address(_links(feed, "next"), page) or None)


def _is_publication(document: dict[str, Any]) -> bool:
    return bool(_links(document, ACQUISITION))


def _record(publication: dict[str, Any], page: Page) -> RawRecord:
    about = next(iter(objects(publication.get("metadata"))), {})
    identifiers = _names(about.get("identifier")) + _names(about.get("altIdentifier"))
    related = _links(publication, "alternate") + _links(publication, f"{ACQUISITION}/buy")
    sets = next(iter(objects(about.get("belongsTo"))), {})
    return record_of(
        id=first(identifiers),
        title=first(_names(about.get("title"))),
        subtitle=first(_names(about.get("subtitle"))),
        contributors=[person(name, parse_role(role)) for role in _CREDITS for name in _names(about.get(role))],
        publisher=first(_names(about.get("publisher")) + _names(about.get("imprint"))),
        published=scalar(about.get("published")),
        isbn=first(isbns_in(identifiers)),
        pages=scalar(about.get("numberOfPages")),
        format="audiobook" if "audio" in scalar(about.get("@type")).lower() else "ebook",
        series=first(_names(sets.get("series"))),
        subject=_names(about.get("subject")),
        language=first(_names(about.get("language"))),
        description=plain_text(first(_names(about.get("description")))),
        price=_price(publication),
        cover=_address(objects(publication.get("images")), page),
        link=_address([link for link in related if "html" in scalar(link.get("type"))], page),
    )


def _names(value: Any) -> list[str]:
    """A name is a string, a map of languages to strings, or an object that holds either."""
    names = []
    for item in as_list(value):
        name = item.get("name", item.get("value", item)) if isinstance(item, dict) else item
        names.append(first(map(scalar, name.values())) if isinstance(name, dict) else scalar(name))
    return names


def _links(owner: dict[str, Any], rel: str) -> list[dict[str, Any]]:
    return [link for link in objects(owner.get("links")) if any(r.startswith(rel) for r in _names(link.get("rel")))]


def _address(links: list[dict[str, Any]], page: Page) -> str:
    return address(page, first(scalar(link.get("href")) for link in links if not link.get("templated")))


def _price(publication: dict[str, Any]) -> RawRecord:
    for link in _links(publication, f"{ACQUISITION}/buy"):
        for properties in objects(link.get("properties")):
            for asked in objects(properties.get("price")):
                return price(scalar(asked.get("value")), scalar(asked.get("currency")))
    return {}
