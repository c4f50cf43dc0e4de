"""Feeds often use HTML's named entities, or a bare ampersand, which XML does not allow."""

import re
from html.entities import html5

from wrappers.extract.effort import check_effort

_VERBATIM_OR_AMPERSAND = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?!#\d+;|#x[\da-fA-F]+;)(\w{1,32};)?", re.DOTALL
)


def spell_out_entities(xml: str) -> str:
    """Known names become character references. Any other ampersand becomes text, so no entity is left to load."""
    return _VERBATIM_OR_AMPERSAND.sub(_spelt_out, xml)


def _spelt_out(match: re.Match[str]) -> str:
    check_effort()
    if match[0].startswith("<"):
        return match[0]
    name = match[1] or ""
    return "".join(f"&#{ord(character)};" for character in html5.get(name, "&" + name))
