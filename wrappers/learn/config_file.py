"""Learned rules to a config file."""

from collections.abc import Sequence
from pathlib import Path

from wrappers.config.types import BookList, Group, RequestPlan, Rules, SiteConfig
from wrappers.config.writer import config_xml
from wrappers.extract.page import Page
from wrappers.files import write_output


def write_config(path: Path, rules: Rules, pages: Sequence[Page], other_inputs: Sequence[Path]) -> None:
    """A list's config gets the first address that one of the saved pages came from."""
    is_list = isinstance(rules.records, Group) and rules.records.selector is not None
    urls = tuple(page.url for page in pages if page.url and is_list)[:1]
    config = SiteConfig(id=path.stem, name=path.stem, books=BookList(RequestPlan(urls), rules=rules))
    write_output(path, config_xml(config), [*other_inputs, *(Path(page.name) for page in pages)])
