"""The books among schema.org items, as raw records."""

import re
from collections.abc import Iterator

from wrappers.extract.described.items import Item
from wrappers.extract.described.values import (
    address,
    as_list,
    availability,
    first,
    isbns_in,
    person,
    plain_text,
    price,
    record_of,
    scalar,
)
from wrappers.extract.page import Page
from wrappers.schema.types import RawRecord

_BOOKS = {"Book", "Audiobook"}
_PRODUCTS = {"Product", "ProductGroup", "IndividualProduct"}
_ROLES = {
    "author": "author",
    "editor": "editor",
    "translator": "translator",
    "illustrator": "illustrator",
    "readBy": "narrator",
    "contributor": "contributor",
}
_BARCODES = ("gtin13", "gtin", "productID", "sku", "mpn", "identifier")
_DEEPEST = 4


def types(item: Item) -> set[str]:
    return {_term(scalar(name)) for name in as_list(item.get("@type"))}


def _term(text: str) -> str:
    """`Paperback`, out of `https://schema.org/Paperback` or `schema:Paperback`."""
    return re.split(r"[/:]", text)[-1] if "schema" in text else text


class Graph:
    """A page's items, which may refer to each other by `@id`."""

    def __init__(self, items: list[Item], page: Page) -> None:
        self._items = items
        self._page = page
        self._by_id = {key: item for item in items if (key := scalar(item.get("@id"))) and len(item) > 1}
        self._outermost = items + [main for item in items for main in self._under(item, "mainEntity")]

    def standing_alone(self, *, any_product: bool) -> list[RawRecord]:
        """The books that are in no list. A product counts if it has an ISBN, or if the caller knows better."""
        editions = {id(edition) for item in self._outermost for edition in self._editions(item)}
        return self._books([item for item in self._outermost if id(item) not in editions], any_product)

    def listed(self) -> list[RawRecord]:
        alone = set(map(id, self._outermost))
        entries = [entry for item in self._items for entry in self._entries(item) if id(entry) not in alone]
        return self._books(entries, any_product=False)

    def _entries(self, item: Item, depth: int = 0) -> Iterator[Item]:
        if depth < _DEEPEST and not types(item) & (_BOOKS | _PRODUCTS):
            for inner in self._under(item, "mainEntity", "itemListElement", "item", "hasPart", "dataFeedElement"):
                yield inner
                yield from self._entries(inner, depth + 1)

    def _books(self, items: list[Item], any_product: bool) -> list[RawRecord]:
        books = []
        for item in {id(item): item for item in items}.values():
            kinds = types(item)
            if kinds & (_BOOKS | _PRODUCTS):
                record = self._record(item)
                formats = [found for found in map(self._format, self._editions(item)) if found]
                if kinds & _BOOKS or any_product or any("isbn" in part for part in [record, *formats]):
                    books.append(record | record_of(formats=formats))
        return books

    def _editions(self, item: Item) -> list[Item]:
        examples = self._under(item, "workExample", "hasVariant")
        editions = [inner for example in examples for inner in self._under(example, "workExample") or [example]]
        # Shops sell the formats of one product as its offers.
        offers = [offer for offer in self._under(item, "offers") if self._isbn(offer)]
        return [edition for edition in editions if edition is not item] or (offers if len(offers) > 1 else [])

    def _format(self, edition: Item) -> RawRecord:
        record = self._record(edition)
        # An edition's name is often only its binding.
        name = record.pop("title", [])
        if name and "format" not in record and types(edition) & {"Offer", *_PRODUCTS}:
            record["format"] = name
        return record if record.keys() & {"isbn", "format", "price"} else {}

    def _record(self, item: Item) -> RawRecord:
        actions = self._under(item, "potentialAction")
        offers = self._under(item, "offers") + [o for act in actions for o in self._under(act, "expectsAcceptanceOf")]
        sellers = [item, *offers, *(terms for offer in offers for terms in self._under(offer, "priceSpecification"))]
        prices = (price(self._text(one, "price", "lowPrice"), self._text(one, "priceCurrency")) for one in sellers)
        sets = [part for part in self._under(item, "isPartOf") if any("Series" in kind for kind in types(part))]
        binding = _term(self._text(item, "bookFormat"))
        return record_of(
            title=self._text(item, "name", "headline"),
            subtitle=self._text(item, "alternativeHeadline"),
            # Microdata often has the credits inside the offer's element.
            **next(filter(None, map(self._credits, [item, *offers])), {}),
            publisher=self._text(item, "publisher", "publisherImprint"),
            published=self._text(item, "datePublished", "releaseDate"),
            isbn=self._isbn(item) or first(map(self._isbn, offers if len(offers) == 1 else [])),
            pages=self._text(item, "numberOfPages"),
            format=binding or ("audiobook" if "Audiobook" in types(item) else ""),
            edition=self._text(item, "bookEdition"),
            series=first(self._text(part, "name") for part in sets),
            subject=[name for name in self._texts(item, "genre", "about") if "://" not in name],
            language=self._text(item, "inLanguage"),
            description=self._text(item, "description", "abstract"),
            price=next(filter(None, prices), None),
            availability=availability(first(self._text(one, "availability") for one in sellers)),
            cover=self._address(item, "image") or self._address(item, "thumbnailUrl"),
            link=self._address(item, "url"),
        )

    def _credits(self, item: Item) -> RawRecord:
        """A Person is one person, whereas plain text may name several."""
        record: RawRecord = {}
        for key, role in _ROLES.items():
            for value in as_list(item.get(key)):
                if name := self._text({key: value}, key):
                    if isinstance(value, dict) or role in ("narrator", "contributor"):
                        record.setdefault("contributors", []).append(person(name, role))
                    else:
                        record.setdefault(role, []).append(name)
        return record

    def _isbn(self, item: Item) -> str:
        return self._text(item, "isbn") or first(isbns_in(self._texts(item, *_BARCODES)))

    def _under(self, item: Item, *keys: str) -> list[Item]:
        found = [value for key in keys for value in as_list(item.get(key)) if isinstance(value, dict)]
        return [self._by_id.get(scalar(value.get("@id")), value) if len(value) <= 2 else value for value in found]

    def _texts(self, item: Item, *keys: str) -> list[str]:
        """Plain values, and the names of items."""
        values = [value for key in keys for value in as_list(item.get(key))]
        for named in self._under(item, *keys):
            values += as_list(named.get("@value") or named.get("value") or named.get("name"))[:1]
        return [text for value in values if (text := plain_text(scalar(value)))]

    def _text(self, item: Item, *keys: str) -> str:
        return first(text for key in keys for text in self._texts(item, key))

    def _address(self, item: Item, key: str) -> str:
        values = as_list(item.get(key))
        for media in self._under(item, key):
            values += as_list(media.get("contentUrl") or media.get("url"))
        return address(self._page, first(map(scalar, values)))
