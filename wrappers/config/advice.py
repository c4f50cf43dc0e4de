"""What is allowed in a config, and yet is probably a slip."""

from collections.abc import Iterator
from difflib import get_close_matches

import regex

from wrappers.config.types import Blocks, Group, Rules, SiteConfig
from wrappers.schema.fields import FIELDS


def advice(config: SiteConfig) -> list[str]:
    parts = [part.rules for part in (config.books, config.detail) if part]
    names = [name for rules in parts for name in _names(rules)]
    notes = [
        f"the field “{name}” is not in the schema, and is kept as an extra. Did you mean {close[0]}?"
        for name in dict.fromkeys(names)
        if name not in FIELDS and not name.startswith("_") and (close := get_close_matches(name, FIELDS, 1, 0.8))
    ]
    if "title" not in names and all(isinstance(rules.records, Group | Blocks) for rules in parts):
        notes.append("no field is named title, so a crawl will find no books.")
    if not config.books.request.urls:
        notes.append("there is no <url>, so it can read saved pages but cannot be crawled.")
    return notes


def _names(rules: Rules) -> Iterator[str]:
    if isinstance(rules.records, Blocks):
        yield from (*rules.records.fields, *regex.compile(rules.records.regex).groupindex)
    elif isinstance(rules.records, Group):
        for rule in rules.records.fields:
            yield from _names(Rules(rule)) if isinstance(rule, Group) else [rule.name]
