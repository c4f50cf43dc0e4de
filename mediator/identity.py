"""Recognising a listing again, though its address, price or even its title has changed. Pure functions."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from wrappers.links import link_key
from wrappers.schema.text import fold
from wrappers.schema.types import Listing


class Identity(NamedTuple):
    """A listing's keys. The hashed ones include the source, so they never match another site's."""

    id: int | None
    link: int | None
    name: int
    isbn: str | None
    format: str | None


# From the strongest evidence to the weakest.
_TIERS = (
    ("id", "isbn"),
    ("id", "format"),
    ("id",),
    ("link", "isbn"),
    ("isbn",),
    ("link", "name", "format"),
    ("link", "name"),
    ("link", "format"),
    ("link",),
    ("name", "format"),
    ("name",),
)
_MOST_TRIES = 50  # among rows with one key, which bounds the work where a thousand are called "Untitled"


def hashed(*parts: str) -> int:
    digest = hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def identify(listing: Listing) -> Identity:
    author = listing.contributors[0].name if listing.contributors else ""
    name = "".join(fold(f"{listing.title}|{author}|{listing.edition or ''}").split())
    return Identity(
        id=hashed(listing.source, listing.id) if listing.id else None,
        link=hashed(listing.source, link_key(listing.link)) if listing.link else None,
        name=hashed(listing.source, name),
        isbn=listing.isbn,
        format=listing.format,
    )


def could_be(new: Identity, old: Identity) -> bool:
    if new.id is not None and old.id is not None:
        return new.id == old.id
    if new.isbn and old.isbn:
        return new.isbn == old.isbn
    return not (new.format and old.format and new.format != old.format)


def distinctions(listing: Listing) -> tuple[object, ...]:
    """What can tell apart two listings that a site shows side by side under the same keys."""
    return (listing.price, listing.published, listing.publisher, listing.pages, listing.subtitle, listing.series)


def contradict(one: tuple[object, ...], other: tuple[object, ...]) -> bool:
    return any(a is not None and b is not None and a != b for a, b in zip(one, other, strict=True))


def recognise(new: Sequence[Identity], stored: Mapping[int, Identity], taken: Collection[int]) -> dict[int, int]:
    """For positions in `new`, the rows that they continue. `taken` rows have been seen in this run already."""
    found: dict[int, int] = {}
    free = {row: identity for row, identity in sorted(stored.items()) if row not in taken}
    for tier in _TIERS:
        rows: defaultdict[tuple[object, ...] | None, deque[int]] = defaultdict(deque)
        for row, identity in free.items():
            rows[_key(identity, tier)].append(row)
        rows.pop(None, None)
        # A link that several books share, such as a series page, says nothing about which one this is.
        by_link_alone = tier in (("link", "format"), ("link",))
        sharing = [Counter(_key(identity, tier) for identity in side) for side in (new, stored.values())]
        for position, identity in enumerate(new):
            key = _key(identity, tier)
            if position in found or key not in rows or (by_link_alone and any(side[key] > 1 for side in sharing)):
                continue
            tries = zip(range(_MOST_TRIES), rows[key], strict=False)
            match = next((row for _, row in tries if could_be(identity, free[row])), None)
            if match is not None:
                found[position] = match
                rows[key].remove(match)
                del free[match]
    return found


def _key(identity: Identity, tier: tuple[str, ...]) -> tuple[object, ...] | None:
    key = tuple(getattr(identity, name) for name in tier)
    return None if None in key else key
