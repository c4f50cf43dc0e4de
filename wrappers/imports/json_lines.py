"""JSON Lines to records: flat objects, the lines of `extract`, or the books of `export`."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from wrappers.errors import InputError
from wrappers.imports.cells import without_exponent
from wrappers.imports.columns import column_of
from wrappers.imports.rows import BadRow, Row
from wrappers.schema.types import RawRecord

# Numbers stay as written: 12.50 keeps its last digit, and 2025.10 its month.
_JSON = json.JSONDecoder(parse_float=without_exponent, parse_int=str, strict=False)
_DEEPEST = 10


def json_line_rows(text: TextIO) -> Iterator[Row | BadRow]:
    for number, line in enumerate(text, 1):
        if line := line.strip().lstrip("\ufeff").removesuffix(","):
            try:
                yield from _rows(f"line {number}", _JSON.decode(line))
            except (json.JSONDecodeError, RecursionError) as error:
                yield BadRow(f"line {number}", f"it is not JSON ({getattr(error, 'msg', 'nested too deeply')})")


def json_array_rows(text: TextIO) -> Iterator[Row | BadRow]:
    try:
        items = _JSON.decode(text.read())
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"it is not JSON ({error})", remedy="Mend it, or put one object on each line.") from error
    for number, item in enumerate(items, 1):
        yield from _rows(f"item {number}", item)


def _rows(place: str, item: Any) -> Iterator[Row | BadRow]:
    if not isinstance(item, dict):
        yield BadRow(place, "it is not a JSON object")
    elif isinstance(listings := item.get("listings"), list):
        yield from (Row(place, _record(listing)) for listing in listings if isinstance(listing, dict))
    else:
        yield Row(place, _record(item["fields"] if isinstance(item.get("fields"), dict) else item))


def _record(item: dict[str, Any], depth: int = 0) -> RawRecord:
    record: RawRecord = {}
    for key, given in item.items():
        for value in given if isinstance(given, list) else [given]:
            name = column_of(key).field
            if key == "extras" and isinstance(value, dict) and value.keys() == {"name", "value"}:
                name, value = str(value["name"]), value["value"]
            if isinstance(value, dict) and depth < _DEEPEST:
                record.setdefault(name, []).append(_record(value, depth + 1))
            elif value is not None:
                record.setdefault(name, []).append(value if isinstance(value, str) else json.dumps(value))
    return record
