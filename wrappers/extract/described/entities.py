"""XML that uses HTML's named entities, made readable without the DTD that declares them."""

import re
from html.entities import html5

_VERBATIM_OR_AMPERSAND = re.compile(
    rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?!#\d+;|#x[\da-fA-F]+;)(?:(\w{1,32};))?", re.DOTALL
)


def spell_out_entities(xml: bytes) -> bytes:
    """Known names become character references. Any other ampersand becomes text, so no entity is left to load."""
    return _VERBATIM_OR_AMPERSAND.sub(_spelt_out, xml) if b"&" in xml else xml


def _spelt_out(match: re.Match[bytes]) -> bytes:
    if match[0].startswith(b"<"):
        return match[0]
    name = match[1] or b""
    if characters := html5.get(name.decode()):
        return b"".join(b"&#%d;" % ord(character) for character in characters)
    return b"&amp;" + name
