"""A config file to a well-formed, schema-valid XML tree, with errors that a person can act on."""

import re
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from lxml import etree
from w3lib.encoding import html_to_unicode

from wrappers.errors import ConfigError

CONFIG_XSD = Path(__file__).with_name("config.xsd")
SEE_REFERENCE = "`frontlist schema config` prints what is allowed."
_BARE_REGEX = re.compile(r"<regex[^>]*>(?!\s*<!\[CDATA\[)(?:(?!</regex>).)*?<(?!/regex>)", re.DOTALL)
_MOST_DIGITS = 30
_USE_CDATA = "A regex that holds < or & must stand inside <![CDATA[ … ]]>."


def fault(element: etree._Element, cause: str, remedy: str | None = None) -> ConfigError:
    return ConfigError(cause, where=f"{element.base}, line {element.sourceline}", remedy=remedy)


def load_document(path: Path) -> etree._Element:
    try:
        xml = path.read_bytes()
    except OSError as error:
        raise ConfigError(f"cannot be read ({error.strerror})", where=str(path), remedy="Check the path.") from error
    return parse_document(xml, path)


def config_text(xml: bytes) -> str:
    # Once the text is decoded, the declaration would mislead; its line ends stay, to keep line numbers.
    return re.sub(r"\A\s*<\?xml\s[^>]*\?>", lambda found: "\n" * found[0].count("\n"), html_to_unicode(None, xml)[1])


def parse_document(xml: bytes, path: Path) -> etree._Element:
    text = config_text(xml)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(text.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise _malformed(path, text, error) from error
    root.getroottree().docinfo.URL = str(path)
    for entity in root.iter(etree.Entity):
        raise fault(root, f"{entity.text} is an entity, and those are never expanded", "Write out its text.")
    for pattern in filter(len, root.iter("regex")):
        raise fault(pattern, "the tags in the regex are read as part of the config", _USE_CDATA)
    _validate(root)
    return root


def _malformed(path: Path, text: str, error: etree.XMLSyntaxError) -> ConfigError:
    number = error.lineno or 1
    line = "".join(text.split("\n")[number - 1 : number])
    cause = re.sub(r", line \d+, column \d+.*", "", error.msg)
    if not text.strip():
        cause, remedy = "the file is empty", "Start with <config><url>…</url></config>."
    elif (bare := _BARE_REGEX.search(text)) and (start := text.count("\n", 0, bare.start()) + 1) <= number:
        number, remedy = start, _USE_CDATA
    elif re.search(r"&(?!(?:amp|lt|gt|quot|apos|#\w+);)", line):
        cause, remedy = "a bare & is not allowed in XML", "Write it as &amp;."
    elif re.search(r"""=\s*(?:"[^"]*<[^"]*"|'[^']*<[^']*')""", line):
        cause, remedy = "a bare < is not allowed in an attribute", "Write it as &lt;."
    elif re.search(r"=\s*[“”‘’]", line):
        cause, remedy = "an attribute stands in curly quotes", 'Use straight ones: ".'
    else:
        remedy = "Check that every tag is closed and every attribute is quoted."
    return ConfigError(cause, where=f"{path}, line {number}", remedy=remedy)


def _validate(root: etree._Element) -> None:
    schema = etree.XMLSchema(_xsd())  # not shared: a schema object holds the errors of its last run
    if schema.validate(root):
        return
    error = next(iter(schema.error_log))
    cause, remedy = error.message, SEE_REFERENCE
    if unknown := re.match(r"Element '(.+?)': (?:This element is not expected|No matching global)", cause):
        cause, remedy = f"<{unknown[1]}> does not belong here", _nearest(unknown[1], "element")
    elif unknown := re.match(r"Element '(.+?)', attribute '(.+?)': The attribute .* not allowed", cause):
        cause, remedy = f"<{unknown[1]}> has no attribute {unknown[2]}", _nearest(unknown[2], "attribute")
    elif wrong := re.match(r"Element '(.+?)'(?:, attribute '(.+?)')?: '(.*)' is not a valid .*?(?:'(.*)')?\.", cause):
        cause = f"“{wrong[3]}” is not a valid {wrong[2] or wrong[1]}"
        remedy = _EXPECTED.get(wrong[4], SEE_REFERENCE)
    raise ConfigError(cause, where=f"{root.base}, line {error.line}", remedy=remedy)


_EXPECTED = {
    "xs:nonNegativeInteger": "Give a whole number, 0 or more.",
    "xs:positiveInteger": "Give a whole number, 1 or more.",
    "xs:boolean": "Give true or false.",
    "xs:language": "Give a language code, such as en or zh.",
}


def _nearest(name: str, kind: str) -> str:
    known = {str(node.get("name")).lower(): node.get("name") for node in _xsd().iter(f"{{*}}{kind}")}
    close = [known[match] for match in get_close_matches(name.lower(), known, n=1)]
    return f"Did you mean {close[0]}?" if close and close[0] != name else SEE_REFERENCE


@cache
def _xsd() -> etree._Element:
    return etree.parse(CONFIG_XSD).getroot()


def single(parent: etree._Element, tag: str) -> etree._Element | None:
    """The child with this tag, of which there may be only one."""
    found = parent.findall(tag)
    if len(found) > 1:
        raise fault(found[1], f"<{tag}> is given twice", "Keep one.")
    return found[0] if found else None


def text_of(element: etree._Element) -> str:
    return (element.text or "").strip()


def number(parent: etree._Element, tag: str) -> int | None:
    element = single(parent, tag)
    return None if element is None else int(modest(element, text_of(element)))


def modest(element: etree._Element, digits: str) -> str:
    """The schema allows numbers of any length."""
    if len(digits.partition(".")[0]) > _MOST_DIGITS:
        raise fault(element, f"a number in <{element.tag!s}> has over {_MOST_DIGITS} digits", "Give a smaller one.")
    return digits


def flag(element: etree._Element, name: str, default: bool = False) -> bool:
    given = element.get(name)
    return default if given is None else given.strip() in ("true", "1")
