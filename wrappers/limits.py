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
    page_seconds: float = 10
    html_elements: int = 200_000
    xml_elements: int = 1_000_000
    element_attributes: int = 1_000
    page_records: int = 50_000  # as many as a sitemap may hold
    record_characters: int = 200_000
    field_characters: int = 50_000
    value_characters: int = 5_000  # of a title, a name or the like
    import_bytes: int = 500 * MEGABYTE
    empty_cells: int = 2_000_000  # of a sheet, and more for each that is filled
    cached_page_bytes: int = 200 * MEGABYTE
    cached_cover_bytes: int = 500 * MEGABYTE
    query_characters: int = 1_000
    live_search_seconds: float = 5


LIMITS = Limits()
