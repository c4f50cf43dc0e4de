"""Where a cluster is, and how to be let in."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from wrappers.errors import InputError

_FORM = (
    "Write `embedded`, or https://USER:PASSWORD@HOST:9200?ca=FILE, where the user, password and CA file may be left"
    " out. In a password, write / as %2F, ? as %3F, # as %23 and % as %25."
)


@dataclass(frozen=True, slots=True)
class Address:
    url: str  # without credentials, so that it may be shown
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    ca_file: str | None = None


def parse_address(text: str) -> Address | None:
    """None for the embedded index. An error never quotes the text, any part of which may be a password."""
    if text.strip().lower() == "embedded":
        return None
    try:
        url = urlsplit(text.strip())
        options = dict(parse_qsl(url.query.replace("+", "%2B"), strict_parsing=True))
        well_formed = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        well_formed = False
    if not well_formed or url.fragment or "@" in url.path or options.keys() - {"ca"}:
        raise InputError("The index URL cannot be understood", remedy=_FORM)
    return Address(
        f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path.rstrip('/')}",
        url.username and unquote(url.username),
        url.password and unquote(url.password),
        _ca_file(options["ca"], url.scheme) if options else None,
    )


def _ca_file(name: str, scheme: str) -> str:
    path = Path(name).expanduser().absolute()
    if scheme != "https":
        raise InputError("The index URL names a CA file, but does not use TLS", remedy="Begin it with https://.")
    if not path.is_file():
        raise InputError("there is no such CA file", where=str(path), remedy="Check the ?ca= of the index URL.")
    return str(path)
