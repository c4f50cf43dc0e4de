"""A name as catalogues and bibliographies file it."""

import re

from wrappers.schema.contributors.names import EAST_ASIAN, PARTICLES, is_organisation

_GENERATION = re.compile(r",? ([JS]r\.?|II|III|IV)$")


def surname_first(name: str) -> str:
    """`Ursula K. Le Guin` gives `Le Guin, Ursula K.`. Organisations and East Asian names stay as they are."""
    bare, *generation = filter(None, _GENERATION.split(name))
    words = bare.split()
    if len(words) < 2 or "," in bare or EAST_ASIAN.search(name) or is_organisation(name):
        return name
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    return ", ".join([" ".join(words[start:]), " ".join(words[:start]), *generation])
