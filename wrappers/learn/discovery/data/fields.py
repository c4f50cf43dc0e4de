"""Rules for the fields of JSON records, by what their keys are called and what their values look like."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from wrappers.config.types import Field, Filter, Group, Selector, Value
from wrappers.extract.documents import json_text
from wrappers.learn.discovery import shapes
from wrappers.learn.discovery.words import BOOK_WORD, label_field, name_words, named_field

Keys: TypeAlias = tuple[str | None, ...]  # the way to a value; None steps into each member of an array

_DEEPEST = 5
_MARKUP = re.compile(r"</?[a-z][^<>]*>|&#?\w+;")
_ADDRESS = re.compile(r"(?:https?:)?/\S+|\S+\.(?:html?|php|aspx?|jpe?g|png|webp|gif)(?:\?\S*)?")
_PICTURE_KEYS = frozenset(
    {"cover", "covers", "image", "images", "img", "pic", "picture", "thumbnail", "thumb", "photo"}
)
_LINK_KEYS = frozenset({"url", "link", "href", "permalink", "uri", "path", "landing"})
# A key that says nothing by itself: its meaning is that of the key around it.
_NEUTRAL_KEYS = frozenset(
    {"name", "full", "display", "value", "text", "label", "rendered", "amount", "formatted", "raw"}
)
_NOT_SHOWN_KEYS = frozenset({"id", "ids", "key", "slug", "handle", "type", "code", "sort", "bio", "seo", "currency"})
_FORMER_PRICE_KEYS = frozenset({"list", "original", "old", "compare", "regular", "market", "rrp", "retail"})
_HOUSEKEEPING_KEYS = frozenset({"created", "create", "updated", "update", "modified", "added", "at"})


def _is_words(text: str) -> bool:
    return any(map(str.isalpha, text)) and not _ADDRESS.fullmatch(text) and text not in ("true", "false")


_FITS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("title", "subtitle", "author", "editor", "translator", "publisher"), _is_words),
    "published": lambda text: re.search(r"(?<!\d)(?:1[5-9]|20)\d\d(?:\d{4})?(?!\d)", text),
    "isbn": shapes.ISBN.search,
    **dict.fromkeys(("price", "list_price"), lambda text: len(text) < 30 and shapes.NUMBER.search(text)),
    "currency": re.compile("[A-Z]{3}").fullmatch,
    "pages": str.isdecimal,
    **dict.fromkeys(("format", "series", "subject", "language", "description"), _is_words),
    **dict.fromkeys(("link", "cover"), _ADDRESS.fullmatch),
}
_SEVERAL = ("author", "editor", "translator", "subject")
_OF_A_FORMAT = ("isbn", "format", "price", "list_price", "currency")


@dataclass(frozen=True)
class Column:
    keys: Keys
    texts: list[str]  # the first value of each record that has one


def expression(keys: Keys, step: str = "[]") -> str:
    """As JMESPath."""
    names = (
        step if key is None else "." + (key if key.isascii() and key.isidentifier() else json.dumps(key))
        for key in keys
    )
    return "".join(names).removeprefix(".") or "@"


def columns_of(records: Sequence[Any]) -> list[Column]:
    texts: dict[Keys, list[str]] = defaultdict(list)
    for record in records:
        for keys, text in dict(reversed(list(_leaves(record, ())))).items():
            texts[keys].append(text)
    order = list(dict.fromkeys(keys for record in records for keys, _ in _leaves(record, ())))
    return [Column(keys, texts[keys]) for keys in order]


def _leaves(node: Any, keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(node, dict | list):
        members = node.items() if isinstance(node, dict) else ((None, member) for member in node[:5])
        for key, member in members if len(keys) < _DEEPEST else ():
            yield from _leaves(member, (*keys, key))
    elif node is not None and (text := json_text(node).strip()):
        yield keys, text


def find_fields(columns: Sequence[Column], count: int) -> tuple[Field | Group, ...]:
    """`count` is the number of records."""
    best: dict[str, tuple[float, Column]] = {}
    for column in columns:
        name, weight = _meaning(column)
        if name in _FITS:
            weight *= sum(bool(_FITS[name](text)) for text in column.texts) / count * 0.9 ** len(column.keys)
            if weight > best.get(name, (0.05,))[0]:
                best[name] = weight, column
    chosen = {name: best[name][1] for name in _FITS if name in best}
    if "price" not in chosen and "list_price" in chosen:
        chosen["price"] = chosen.pop("list_price")
    return tuple(_grouped(chosen, columns))


def _meaning(column: Column) -> tuple[str | None, float]:
    """The field that a column's keys speak of, and how clearly."""
    keys = [key for key in column.keys if key is not None]
    words = set(name_words(keys[-1])) if keys else set()
    everywhere = {word for key in keys for word in name_words(key)}
    if 2 * sum(bool(shapes.ISBN.fullmatch(text) and shapes.isbns_in(text)) for text in column.texts) > len(
        column.texts
    ):
        return "isbn", 0.6 + 0.4 * ("isbn" in everywhere) + 0.1 * (len(column.texts[0]) > 12)
    if "currency" in words:
        return "currency", 1
    if everywhere & _PICTURE_KEYS or words & _LINK_KEYS:
        foreign = any(named_field(key) not in (None, "title") for key in keys)
        return (None if foreign else "cover" if everywhere & _PICTURE_KEYS else "link"), 1 + 0.2 * (
            "cover" in everywhere
        )
    if not keys or words & _NOT_SHOWN_KEYS:
        return None, 0
    if words & {"cents", "pence"}:
        return "price", 1
    named = [(label_field(key) if key != "book" else None) or named_field(key) for key in keys]
    outer = next((name for name in reversed(named[:-1]) if name not in (None, "title")), None)
    name, weight = named[-1], 1.0 if label_field(keys[-1]) else 0.8
    if outer and (words <= _NEUTRAL_KEYS or name == "title" or words & {"family", "last"}):
        name, weight = outer, 1 + 0.1 * bool(words & {"family", "last"})
    elif words <= _NEUTRAL_KEYS:
        name, weight = ("title", 1) if "title" in named[:-1] else (name, 0.7 if len(keys) == 1 else 0.5)
    if name == "price" and everywhere & _FORMER_PRICE_KEYS:
        return "list_price", weight
    if name == "published" and words & _HOUSEKEEPING_KEYS:
        return None, 0
    return name, weight * (len(set(column.texts)) / len(column.texts)) ** (0.5 * (name == "title"))


def _grouped(chosen: dict[str, Column], columns: Sequence[Column]) -> Iterator[Field | Group]:
    """An array whose members have an ISBN each is the book's formats."""
    keys = chosen["isbn"].keys if "isbn" in chosen else ()
    array = keys[: keys.index(None) + 1] if None in keys[:-1] else None
    inner = {
        name: replace(column, keys=column.keys[len(array) :])
        for name, column in chosen.items()
        if array and name in _OF_A_FORMAT and column.keys[: len(array)] == array
    }
    yield from (Field(name, _value(name, column, columns)) for name, column in chosen.items() if name not in inner)
    if array:
        fields = tuple(Field(name, _value(name, column, ())) for name, column in inner.items())
        yield Group("formats", Selector("json", expression(array[:-1])), fields)


def _value(name: str, column: Column, columns: Sequence[Column]) -> Value:
    path = expression(column.keys, "[]" if name in _SEVERAL else "[0]")
    words = set(name_words(str(column.keys[-1])))
    if name in _SEVERAL and words & {"family", "last"}:
        siblings = (other.keys for other in columns if other.keys[:-1] == column.keys[:-1])
        if given := next((keys for keys in siblings if {"given", "first"} & set(name_words(str(keys[-1])))), None):
            parts = f"[{expression(given[-1:])}, {expression(column.keys[-1:])}]"
            path = f"{expression(column.keys[:-1])}.join(' ', {parts}[?@])"
    return Value(
        Selector("json", path),
        html=name not in ("link", "cover") and any(map(_MARKUP.search, column.texts)),
        minor_units="2" if words & {"cents", "pence"} else None,
    )


def kind_filter(columns: Sequence[Column]) -> tuple[Field, Filter] | None:
    """Where a key tells books from the other things in the list."""
    for column in columns:
        kinds = set(column.texts)
        if (
            len(column.keys) == 1
            and {"type", "kind"} & set(name_words(str(column.keys[0])))
            and "book" in map(str.lower, kinds)
        ):
            books = sorted(kind for kind in kinds if BOOK_WORD.search(kind.lower()))
            if len(books) < len(kinds):
                field = Field("_kind", Value(Selector("json", expression(column.keys))))
                return field, Filter("_kind", f"^(?:{'|'.join(map(re.escape, books))})$", keep=True)
    return None
