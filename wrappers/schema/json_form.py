"""Listings and facts as JSON objects: the form that is stored, exported and served."""

from decimal import Decimal
from typing import Any

from wrappers.schema.types import Bibliographic, Contributor, Listing, Price, Unparsed


def facts_to_json(facts: Bibliographic) -> dict[str, Any]:
    return {
        "title": facts.title,
        "subtitle": facts.subtitle,
        "contributors": [{"name": person.name, "role": person.role} for person in facts.contributors],
        "publisher": facts.publisher,
        "published": facts.published,
        "isbn": facts.isbn,
        "pages": facts.pages,
        "format": facts.format,
        "edition": facts.edition,
        "series": facts.series,
        "subjects": list(facts.subjects),
        "language": facts.language,
        "description": facts.description,
        "cover": facts.cover,
    }


def facts_from_json(data: dict[str, Any]) -> dict[str, Any]:
    """Keyword arguments for `Bibliographic` or a subclass."""
    get = data.get
    return {
        "title": get("title") or "",
        "subtitle": get("subtitle"),
        "contributors": tuple(
            Contributor(person["name"], person.get("role", "author")) for person in get("contributors") or ()
        ),
        "publisher": get("publisher"),
        "published": get("published"),
        "isbn": get("isbn"),
        "pages": get("pages"),
        "format": get("format"),
        "edition": get("edition"),
        "series": get("series"),
        "subjects": tuple(get("subjects") or ()),
        "language": get("language"),
        "description": get("description"),
        "cover": get("cover"),
    }


def listing_to_json(listing: Listing) -> dict[str, Any]:
    """Every key is present, and null where unknown. The raw record is left out."""
    return {
        "source": listing.source,
        "id": listing.id,
        "link": listing.link,
        **facts_to_json(listing),
        "price": _price_to_json(listing.price),
        "list_price": _price_to_json(listing.list_price),
        "availability": listing.availability,
        "extras": [{"name": name, "value": value} for name, value in listing.extras],
        "unparsed": [{"field": item.field, "value": item.value, "reason": item.reason} for item in listing.unparsed],
    }


def listing_from_json(data: dict[str, Any]) -> Listing:
    get = data.get
    return Listing(
        source=get("source") or "",
        id=get("id"),
        link=get("link"),
        price=_price_from_json(get("price")),
        list_price=_price_from_json(get("list_price")),
        availability=get("availability"),
        extras=tuple((extra["name"], extra["value"]) for extra in get("extras") or ()),
        unparsed=tuple(Unparsed(item["field"], item["value"], item["reason"]) for item in get("unparsed") or ()),
        **facts_from_json(data),
    )


def _price_to_json(price: Price | None) -> dict[str, str | None] | None:
    return None if price is None else {"amount": f"{price.amount:f}", "currency": price.currency}


def _price_from_json(data: dict[str, Any] | None) -> Price | None:
    return Price(Decimal(str(data["amount"])), data.get("currency")) if data else None
