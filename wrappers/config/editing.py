"""Changing part of a config, and leaving the rest as its author wrote it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from wrappers.config.patching import patched
from wrappers.config.reader import parse_config
from wrappers.config.types import Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.errors import ConfigError


def edited(xml: bytes, wanted: SiteConfig, folder: Path) -> bytes:
    """`xml`, from `folder`, changed so that it means `wanted`. Comments stay."""
    result = patched(xml, parse_config(xml, wanted.id, folder), wanted)
    with suppress(ConfigError):
        if parse_config(result, wanted.id, folder) == wanted:
            return result
    # A platform's base would bring back what was taken away, so the config is written out in full.
    return config_xml(wanted)


def with_list_rules(config: SiteConfig, rules: Rules) -> SiteConfig:
    """A search that borrowed the list's rules goes on borrowing them."""
    search = config.search
    if search and search.rules.records == config.books.rules.records:
        search = replace(search, rules=replace(rules, filters=search.rules.filters))
    return replace(config, books=replace(config.books, rules=rules), search=search)
