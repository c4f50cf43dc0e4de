"""Which value wins."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from mediator.book import Book
from wrappers.schema.types import Bibliographic, Listing


def fuse(listings: Sequence[Listing], first_seen: datetime, backlist: bool = False) -> Book:
    """A book without ids. Each field takes the commonest value, and of equally common ones the fullest."""
    facts: dict[str, Any] = {}
    for field in fields(Bibliographic):
        votes = Counter(value for listing in listings if (value := getattr(listing, field.name)))
        if votes:
            facts[field.name] = max((count, len(str(value)), str(value), value) for value, count in votes.items())[-1]
    return Book(**facts, id=0, work=0, first_seen=first_seen, backlist=backlist, listings=tuple(listings))
