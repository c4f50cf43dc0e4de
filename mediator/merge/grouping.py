"""Which listings are one book."""

from collections import defaultdict
from collections.abc import Sequence

from wrappers.schema.types import Listing


def group_listings(listings: Sequence[Listing]) -> list[list[int]]:
    """Positions in `listings`, by book."""
    groups: defaultdict[str | int, list[int]] = defaultdict(list)
    for position, listing in enumerate(listings):
        groups[listing.isbn or position].append(position)
    return list(groups.values())
