"""Every default limit, in one place."""

from dataclasses import dataclass

MEGABYTE = 1_000_000


@dataclass(frozen=True, slots=True)
class Limits:
    connect_seconds: float = 10
    request_seconds: float = 30
    reply_bytes: int = 20 * MEGABYTE
    redirects: int = 5
    list_pages: int = 1_000
    regex_seconds: float = 2
    import_bytes: int = 500 * MEGABYTE
    query_characters: int = 1_000
    live_search_seconds: float = 5


LIMITS = Limits()
