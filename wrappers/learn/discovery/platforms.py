"""Telling from a page that its site runs on a platform for which a base config is shipped."""

import re
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from wrappers.config.platforms import SHIPPED_CONFIGS
from wrappers.config.reader import parse_config
from wrappers.config.types import SiteConfig
from wrappers.config.writer import config_xml
from wrappers.extract.page import Page

_ORIGIN = r"https?://[^/?#{}]+"
# The base config, the mark that its platform leaves on pages, its <set>, and the part of an address that fills that.
_KNOWN = (
    ("shopify", r"cdn\.shopify\.com|/cdn/shop/|Shopify\.theme", "shop", rf"{_ORIGIN}(?:/collections/[\w%-]+)?"),
    ("woocommerce", r"/plugins/woocommerce/|class=.[^>]{0,300}\bwoocommerce\b", "shop", _ORIGIN),
    ("omp", r"Open Monograph Press|obj_monograph_summary", "press", rf"{_ORIGIN}[\w/.%-]*?(?=/catalog\b|/index$|/?$)"),
)


@dataclass(frozen=True)
class Platform:
    name: str
    variable: str
    address: str

    @cached_property
    def config(self) -> SiteConfig:
        return parse_config(etree.tostring(self._extending(etree.Element("config"))), self.name, SHIPPED_CONFIGS)

    def xml(self, config: SiteConfig) -> bytes:
        """The config without what it inherits, so that it gains from every mend of the base."""
        root, base = (etree.fromstring(config_xml(each)) for each in (config, self.config))
        inherited = {etree.tostring(child, with_tail=False) for child in base}
        root[:] = [child for child in root if etree.tostring(child, with_tail=False) not in inherited]
        etree.indent(self._extending(root))
        return etree.tostring(root, encoding="utf-8") + b"\n"

    def _extending(self, root: etree._Element) -> etree._Element:
        root.set("extends", self.name)
        root.insert(0, etree.Element("set", name=self.variable))
        root[0].text = self.address
        return root


def find_platform(page: Page) -> Platform | None:
    for name, mark, variable, address in _KNOWN:
        if re.search(mark, page.text) and (found := re.match(address, page.url)):
            return Platform(name, variable, found[0])
    return None
