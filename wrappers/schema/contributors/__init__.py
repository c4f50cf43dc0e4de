"""Credit lines, as people with roles."""

import html
from functools import lru_cache

from wrappers.schema.contributors.east_asian import read_east_asian
from wrappers.schema.contributors.names import EAST_ASIAN, is_placeholder
from wrappers.schema.contributors.roles import ROLES, parse_role
from wrappers.schema.contributors.western import read_western
from wrappers.schema.text import clean
from wrappers.schema.types import Contributor

__all__ = ["LONGEST_CREDIT", "ROLES", "parse_contributors", "parse_role"]

LONGEST_CREDIT = 4000

_FULL_WIDTH_MARKS = str.maketrans("，；／（）", ",;/()")


@lru_cache(maxsize=8192)
def parse_contributors(text: str, role: str = "author") -> tuple[Contributor, ...]:
    """Everyone named, in order. `role` is for those whose role the text leaves unsaid."""
    text = clean(html.unescape(text[:LONGEST_CREDIT])).translate(_FULL_WIDTH_MARKS)
    if is_placeholder(text):
        return ()
    read = read_east_asian if EAST_ASIAN.search(text) else read_western
    return tuple(dict.fromkeys(person for person in read(text, role) if not is_placeholder(person.name)))
