"""{name} in a config's requests and templates."""

import re
from collections.abc import Callable
from urllib.parse import quote

PLACEHOLDER = re.compile(r"\{((?:env:)?[^\W\d]\w*)\}")

Lookup = Callable[[str], str | None]


def fill(template: str, lookup: Lookup, escape: Callable[[str], str] = str) -> str:
    """One pass, so that braces in a value are never read as a placeholder. Unknown names stay as they are."""
    return PLACEHOLDER.sub(lambda found: found[0] if (text := lookup(found[1])) is None else escape(text), template)


def fill_url(template: str, lookup: Lookup, encoding: str = "utf-8", keep_in_path: str = "") -> str:
    """Values are escaped for the part they land in. As in a browser, only the query takes the site's encoding."""
    path, mark, query = template.partition("?")
    path = fill(path, lookup, lambda text: quote(text, keep_in_path, errors="replace"))
    return path + mark + fill(query, lookup, lambda text: quote(text, "", encoding, "xmlcharrefreplace"))
