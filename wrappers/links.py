"""Web addresses: resolving them as a browser does, and telling when two are the same."""

import re
from urllib.parse import unquote_to_bytes, urljoin, urlsplit

from w3lib.url import safe_url_string

_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|_ga|spm|ref|ref_|srsltid|[jp]\w{0,3}sess(?:ion)?id)(?:=|$)",
    re.IGNORECASE,
)


def resolve(base: str, link: str, encoding: str = "utf-8") -> str:
    """The absolute, percent-encoded address; or the link as it is, if it is no address at all."""
    path, mark, query = re.sub(r"[\t\r\n]", "", link.strip()).partition("?")
    try:
        absolute = urljoin(base, path.replace("\\", "/") + mark + query)
        if not absolute.lower().startswith(("http:", "https:")):
            return link
        return safe_url_string(absolute, "utf-8" if encoding.startswith("utf") else encoding)
    except ValueError:
        return link


def link_key(link: str) -> str:
    """The same for every spelling of one page: whatever the scheme, `www.`, tracking or order of parameters."""
    link = link.encode(errors="replace").decode()
    try:
        parts = urlsplit(link)
    except ValueError:
        return link
    host = re.sub(r"^www\.|:(?:80|443)$", "", parts.netloc.lower())
    path = re.sub(r";jsessionid=[^/]*", "", parts.path, flags=re.IGNORECASE).rstrip("/")
    query = "&".join(sorted(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair)))
    # A fragment is a place on the page, except in script-drawn sites, where it is the route.
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""
    return unquote_to_bytes(f"{host}{path}?{query}{route}").decode("latin-1")
