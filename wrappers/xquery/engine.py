"""Running a query on Saxon, with no way to files, the network or the environment."""

import re
from copy import deepcopy
from functools import cache
from typing import Any

from lxml import etree

from wrappers.errors import ConfigError, ExtractError
from wrappers.raw_xml import read_record
from wrappers.schema.types import RawRecord

_FEATURES = {
    "allowedProtocols": "none",
    "allow-external-functions": "false",  # also hides environment variables
    "parserProperty?uri=jdk.xml.maxElementDepth": "0",  # real pages go deeper than Java's 100
    "parserProperty?uri=jdk.xml.elementAttributeLimit": "0",
}
# fn:transform can start a second Saxon with settings of its own; the others could reach it without naming it.
_ESCAPES = re.compile(r"\b(transform|function-lookup|load-xquery-module)\s*[(#]")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def run_query(query: str, tree: etree._Element, is_html: bool) -> list[RawRecord]:
    """The result is a sequence of records, or one <records> that holds them."""
    if escape := _ESCAPES.search(query):
        raise ConfigError(f"an XQuery may not use {escape[1]}()", remedy="It could reach files; do without it.")
    saxon = _saxon()
    from saxonche import PySaxonApiError

    processor = saxon.new_xquery_processor()
    processor.set_query_base_uri("urn:frontlist:query")
    processor.set_query_content(query)
    for setting, value in (("!omit-xml-declaration", "yes"), ("!indent", "no"), ("!method", "xml")):
        processor.set_property(setting, value)
    try:
        processor.set_context(xdm_item=saxon.parse_xml(xml_text=_document(tree, is_html), encoding="utf-8"))
        output = processor.run_query_to_string(encoding="utf-8") or ""
    except PySaxonApiError as error:
        raise ExtractError(f"the XQuery failed: {' '.join(str(error).split())}", remedy="Correct it.") from error
    result = etree.fromstring(f"<result>{output}</result>", etree.XMLParser(huge_tree=True, recover=True))
    members = result.xpath("records/* | *[not(self::records)]")
    return [record for member in members if (record := read_record(member))]


@cache
def _saxon() -> Any:
    try:
        from saxonche import PySaxonProcessor
    except ImportError as error:
        remedy = 'Install the extra: pip install ".[xquery]" in Frontlist\'s folder.'
        raise ConfigError("running XQuery needs Saxon", remedy=remedy) from error
    saxon = PySaxonProcessor(license=False)
    for feature, value in _FEATURES.items():
        saxon.set_configuration_property(f"http://saxon.sf.net/feature/{feature}", value)
    return saxon


def _document(tree: etree._Element, is_html: bool) -> str:
    copy = deepcopy(tree)
    if is_html:
        _make_well_formed(copy)
    else:
        etree.cleanup_namespaces(copy)  # the default one, which parsing took off the elements
    return _NOT_XML.sub(" ", etree.tostring(copy, encoding="unicode", with_tail=False))


def _make_well_formed(tree: etree._Element) -> None:
    """HTML allows names that XML does not, such as `@click` and `o:p`, and `xmlns` would rename every element."""
    for element in tree.iter("*"):
        element.text, element.tail = (text and _NOT_XML.sub(" ", text) for text in (element.text, element.tail))
        if not _NAME.fullmatch(str(element.tag)):
            element.tag = "unknown"
        kept = [(name, value) for name, value in element.items() if _NAME.fullmatch(name) and name != "xmlns"]
        if len(kept) < len(element.attrib):
            element.attrib.clear()
            element.attrib.update({name: _NOT_XML.sub(" ", value) for name, value in kept})
