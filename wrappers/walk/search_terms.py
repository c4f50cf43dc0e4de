"""A query's terms, for the placeholders of a site's own search."""

from collections.abc import Mapping

from wrappers.config.request_reader import SEARCH_TERMS
from wrappers.config.types import BookList


def search_values(book_list: BookList, terms: Mapping[str, str]) -> tuple[dict[str, str], frozenset[str]]:
    """What to put in a search request's placeholders, and which of the terms the site thereby answers itself."""
    asks = [name for name in SEARCH_TERMS if book_list.request.mentions(name)]
    values = {name: terms.get(name, "") for name in asks}
    if "query" in asks and not any(values.values()):
        # The one search box gets the most telling term; the mediator checks that it matched in the right field.
        values["query"] = terms.get("isbn") or terms.get("title") or terms.get("author", "")
    elif "title" in asks and not any(values.values()):
        values["title"] = terms.get("query", "")
    return values, frozenset(name for name in asks if terms.get(name))
