"""Credit lines, as people with roles."""

from wrappers.schema.contributors.roles import ROLES, parse_role
from wrappers.schema.text import clean
from wrappers.schema.types import Contributor

__all__ = ["ROLES", "parse_contributors", "parse_role"]


def parse_contributors(text: str, role: str = "author") -> tuple[Contributor, ...]:
    """Everyone named, in order. `role` is for those whose role the text leaves unsaid."""
    return tuple(Contributor(name, role) for name in map(clean, text.split(";")) if name)
