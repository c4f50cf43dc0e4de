"""A book's own page to the rules for such pages."""

from wrappers.config.types import Rules
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.discovery.found import Declined
from wrappers.schema.records import first_text


def discover_book(page: Page) -> Rules:
    """No rules at all, which run the general reader: it suits every layout of a site, where learned rules suit one.

    Raises Declined if the reader does not find one book there.
    """
    found = extract(Rules(), page)
    titles = {first_text(record, "title") for record in found.records}
    if not titles:
        raise Declined(found.miss or "the page shows no book", where=page.name, remedy="Mark one with frontlist learn.")
    if len(titles) > 1:
        raise Declined(f"the page lists {len(titles)} books", where=page.name, remedy="Leave out --single.")
    return Rules()
