"""Which value wins."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any

from mediator.merge.people import fuse_people
from mediator.merge.profiles import month_number, text_key
from mediator.merge.standing import Standings
from mediator.merge.votes import Claim, elect, leading, support
from wrappers.schema.formats import FORMATS
from wrappers.schema.publishers import parse_publisher
from wrappers.schema.titles import parse_title
from wrappers.schema.types import Bibliographic, Listing

FIELDS = tuple(field.name for field in fields(Bibliographic))

_ELLIPSES = ("...", "…")
_REPRINT_MONTHS = 6  # a smaller gap is a disagreement or a postponement
_CREDIBLE = 1 / 3  # of the winner's support
_CREDIBLE_YEAR = 1 / 4  # less, since most shops show the printing that they have in stock


def fuse(listings: Sequence[Listing], standings: Standings) -> dict[str, Any]:
    """Keyword arguments for a `Bibliographic`. The order of the listings makes no difference."""
    if len(listings) == 1:
        return clean_facts(listings[0], standings)
    facts = {name: _RULES.get(name, elect)(claims) for name, claims in claims_of(listings, standings).items()}
    if "subtitle" in facts and text_key(facts["subtitle"]) in text_key(facts["title"])[1:]:
        del facts["subtitle"]
    return facts


def claims_of(listings: Sequence[Listing], standings: Standings) -> dict[str, list[Claim[Any]]]:
    claims: defaultdict[str, list[Claim[Any]]] = defaultdict(list)
    for listing in listings:
        standing = standings.of(listing.source)
        voter = listing.source, standing.rank, standing.weight
        for name, value in clean_facts(listing, standings).items():
            claims[name].append(Claim(value, *voter))
    return claims


def clean_facts(listing: Listing, standings: Standings) -> dict[str, Any]:
    """What the listing says, in the form in which a book would show it."""
    facts = {name: value for name in FIELDS if (value := getattr(listing, name))}
    title = parse_title(listing.title)
    facts["title"] = title.shown
    implied = {"edition": title.edition, "format": title.format}
    if listing.publisher:
        imprint = parse_publisher(listing.publisher)
        facts["publisher"] = standings.spellings.get(imprint.key, imprint.name)
        implied |= {"edition": title.edition or imprint.edition, "published": imprint.published}
    if listing.published and listing.published[7:] == "-01" and standings.of(listing.source).months_only:
        facts["published"] = listing.published[:7]
    return {name: str(value) for name, value in implied.items() if value} | facts


def _title(claims: Sequence[Claim[str]]) -> str:
    """The winner gives way to a title that it was cut from, or that adds a subtitle, an edition or a volume."""
    winner = elect(claims, _name_key, _title_merit)
    key, votes = _name_key(winner), support(claims, _name_key)
    rank, backing = max(claim.rank for claim in claims), support(claims, _marks)

    def improves(claim: Claim[str]) -> bool:
        if claim.value == winner or not _name_key(claim.value).startswith(key):
            return False
        if _is_cut(winner, claim.value):
            return winner.endswith(_ELLIPSES) or votes[_name_key(claim.value)] >= _CREDIBLE * votes[key]
        if _marks(claim.value) != _marks(winner):
            return _marks(claim.value) > _marks(winner) and backing[_marks(claim.value)] >= backing[_marks(winner)] / 3
        has_subtitle = _name_key(claim.value) != key and any(colon in claim.value for colon in ":：")
        return has_subtitle and claim.rank == rank and votes[_name_key(claim.value)] >= votes[key] / 2

    better = [claim for claim in claims if improves(claim)]
    return elect(better, _name_key, _title_merit) if better else winner


@lru_cache(maxsize=4096)
def _name_key(title: str) -> str:
    return text_key(parse_title(title).name)


def _marks(text: str) -> int:
    title = parse_title(text)
    return (title.edition not in (None, 1)) + (title.volume is not None) + (title.set_of is not None)


def _title_merit(title: str) -> object:
    """Of equals, the one that neither shouts nor carries a shop's additions."""
    return not title.isupper(), -len(title)


def _is_cut(text: str, fuller: str) -> bool:
    """It ends in an ellipsis, or in the middle of a word."""
    stem = text.rstrip(".… ").lower()
    if len(fuller.rstrip(".… ")) <= len(stem) or not fuller.lower().startswith(stem):
        return False
    return text.endswith(_ELLIPSES) or (fuller[len(stem)].isascii() and fuller[len(stem)].isalpha())


def _text(claims: Sequence[Claim[str]]) -> str:
    """For prose, where a site may show only the opening."""
    winner = elect(claims)
    stem = winner.rstrip(".… ")
    return max((claim.value for claim in claims if claim.value.startswith(stem)), key=lambda text: (len(text), text))


def _published(claims: Sequence[Claim[str]]) -> str:
    """The first date that has some support, made as precise as any source can make it."""
    dated = leading(claims)
    years = support(dated, lambda date: date[:4])
    credible = [claim for claim in dated if years[claim.value[:4]] >= _CREDIBLE_YEAR * max(years.values())]
    first = min(month_number(f"{claim.value}-12") for claim in credible)
    early = [claim for claim in credible if month_number(f"{claim.value}-01") <= first + _REPRINT_MONTHS]
    date = elect(early, lambda date: date[:7], lambda date: (len(date), date[8:] != "01", -month_number(f"{date}-01")))
    while finer := [claim for claim in claims if claim.value.startswith(date) and claim.value != date]:
        date = elect(finer)
    return date


def _format(claims: Sequence[Claim[str]]) -> str:
    return elect([claim for claim in claims if claim.value in FORMATS] or claims)


_RULES: dict[str, Callable[[Sequence[Claim[Any]]], Any]] = {
    "title": _title,
    "subtitle": _text,
    "description": _text,
    "contributors": fuse_people,
    "publisher": lambda claims: elect(claims, lambda name: parse_publisher(name).key),
    "published": _published,
    "format": _format,
}
