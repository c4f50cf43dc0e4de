"""The JSON Schemas of the service's answers. Every key is always present, and null where unknown."""

from typing import Any

from mediator.crawl.health import STATES
from mediator.search.index import FACETS
from wrappers.schema.contributors import ROLES

Schema = dict[str, Any]


def reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def object_of(**properties: Schema) -> Schema:
    return {"type": "object", "required": list(properties), "properties": properties}


def array_of(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _optional(schema: Schema, description: str = "") -> Schema:
    either = {"anyOf": [schema, {"type": "null"}]} if "$ref" in schema else schema | {"type": [schema["type"], "null"]}
    return either | ({"description": description} if description else {})


TEXT: Schema = {"type": "string"}
COUNT: Schema = {"type": "integer", "minimum": 0}
_TIME = TEXT | {"format": "date-time"}

_FACTS = {
    "title": TEXT,
    "subtitle": _optional(TEXT),
    "contributors": array_of(object_of(name=TEXT, role=TEXT | {"enum": list(ROLES)})),
    "publisher": _optional(TEXT),
    "published": _optional(TEXT | {"pattern": r"^\d{4}(-\d\d){0,2}$"}, "As precise as the sites were."),
    "isbn": _optional(TEXT | {"pattern": r"^\d{13}$"}),
    "pages": _optional(COUNT),
    "format": _optional(TEXT, "hardback, paperback, ebook or audiobook; else the site's own word."),
    "edition": _optional(TEXT),
    "series": _optional(TEXT),
    "subjects": array_of(TEXT),
    "language": _optional(TEXT, "ISO 639."),
    "description": _optional(TEXT, "Plain text, a paragraph a line."),
    "cover": _optional(TEXT),
}

SCHEMAS = {
    "Book": object_of(
        id=_optional(TEXT, "Null for a live result that is not in the catalogue."),
        work=_optional(TEXT, "Shared by the formats and reprints of one text."),
        **_FACTS,
        first_seen=_TIME,
        listings=array_of(reference("Listing")),
    ),
    "Listing": object_of(
        source=TEXT,
        id=_optional(TEXT, "The site's own key."),
        link=_optional(TEXT),
        **_FACTS,
        price=_optional(reference("Price")),
        list_price=_optional(reference("Price")),
        availability=_optional(TEXT),
        extras=array_of(object_of(name=TEXT, value=TEXT)),
        unparsed=array_of(object_of(field=TEXT, value=TEXT, reason=TEXT)),
    ),
    "Price": object_of(amount=TEXT | {"pattern": r"^\d+(\.\d+)?$"}, currency=_optional(TEXT, "ISO 4217.")),
    "Books": object_of(
        total=COUNT,
        books=array_of(reference("Book")),
        facets={
            "type": "object",
            "description": "The commonest values. A facet's counts ignore its own filter.",
            "properties": {name: array_of(object_of(value=TEXT, count=COUNT)) for name in FACETS},
        },
    ),
    "LiveBooks": object_of(
        total=COUNT,
        books=array_of(reference("Book")),
        sites=array_of(object_of(id=TEXT, found=COUNT, error=_optional(TEXT))),
    ),
    "Site": object_of(
        id=TEXT,
        name=TEXT,
        enabled={"type": "boolean"},
        state=TEXT | {"enum": list(STATES)},
        error=_optional(TEXT),
        listings=COUNT,
        crawling={"type": "boolean"},
        next_crawl=_optional(_TIME),
        last_run=_optional(reference("Run")),
        last_success=_optional(reference("Run")),
    ),
    "Run": object_of(
        site=TEXT,
        started=_TIME,
        finished=_TIME,
        found=COUNT,
        added=COUNT,
        changed=COUNT,
        error=_optional(TEXT),
        warnings=array_of(TEXT) | {"description": "The first few."},
        warning_count=COUNT,
    ),
    "Problem": object_of(type=TEXT, title=TEXT, status={"type": "integer"}, detail=TEXT),
}
