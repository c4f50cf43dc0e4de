"""A query as the cluster's filter."""

from collections.abc import Iterable
from decimal import Decimal

from mediator.search.analysis import Phrase, clauses
from mediator.search.cluster.connection import Json
from mediator.search.cluster.documents import ANY_CURRENCY, ANY_TEXT, HIGHEST_AMOUNT, price_term
from mediator.search.fields import TEXT_FIELDS, terms
from mediator.search.index import Search
from mediator.search.relevance import Clause
from mediator.search.syntax import And, DateRange, Keyword, Not, Or, PriceRange, Query, Text


def unfiltered(search: Search) -> Json:
    """What a search finds before any facet's values are chosen."""
    parts = [matching(search.query)]
    if days := search.new_days:
        parts.append(_between("new_on", days))
    if search.exclude:
        parts.append({"bool": {"must_not": {"terms": {"id": sorted(search.exclude)}}}})
    if search.only is not None:
        parts.append({"terms": {"id": sorted(search.only)}})
    return all_of(parts)


def chosen(search: Search, except_for: str | None = None) -> Json:
    filters = search.chosen.items()
    return all_of({"terms": {f"facet.{facet}": list(values)}} for facet, values in filters if facet != except_for)


def matching(query: Query) -> Json:
    match query:
        case And(parts):
            return all_of(map(matching, dict.fromkeys(parts)))
        case Or(parts):
            return _any_of(map(matching, dict.fromkeys(parts)))
        case Not(part):
            return {"bool": {"must_not": matching(part)}}
        case Keyword(field, value):
            return {"term": {f"keyword.{field}": value}}
        case DateRange():
            return _between("published", query)
        case PriceRange():
            return _priced(query)
        case Text():
            fields = (query.field,) if query.field else TEXT_FIELDS
            return all_of(holding((fields, phrases)) for phrases in clauses(query))


def holding(clause: Clause) -> Json:
    fields, phrases = clause
    options = []
    for phrase in phrases:
        by_field = {f"text.{field}": terms(phrase, field) for field in fields}
        if fields == TEXT_FIELDS and set(by_field.values()) == {phrase}:
            by_field = {ANY_TEXT: phrase}
        options += [_phrase(field, found) for field, found in by_field.items()]
    return _any_of(options)


def all_of(parts: Iterable[Json]) -> Json:
    listed = list(parts)
    return listed[0] if len(listed) == 1 else {"bool": {"filter": listed}}


def _any_of(parts: Iterable[Json]) -> Json:
    listed = list(parts)
    return listed[0] if len(listed) == 1 else {"bool": {"should": listed}}


def _phrase(field: str, phrase: Phrase) -> Json:
    return {"term" if len(phrase) == 1 else "match_phrase": {field: " ".join(phrase)}}


def _between(field: str, days: DateRange) -> Json:
    return {"range": {field: {"gte": days.first, "lte": days.last}}}


def _priced(prices: PriceRange) -> Json:
    currency, equal = prices.currency or ANY_CURRENCY, "e" if prices.inclusive else ""
    low = ("gte", Decimal(0)) if prices.low is None else (f"gt{equal}", prices.low)
    high = ("lte", HIGHEST_AMOUNT) if prices.high is None else (f"lt{equal}", prices.high)
    return {"range": {"prices": {sign: price_term(amount, currency) for sign, amount in (low, high)}}}
