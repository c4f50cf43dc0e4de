"""The rules in `relevance`, and the other orders, as the cluster takes them."""

from collections.abc import Sequence

from mediator.search.cluster.connection import Json
from mediator.search.cluster.matching import all_of, holding
from mediator.search.fields import TEXT_FIELDS
from mediator.search.index import Search
from mediator.search.relevance import (
    EXACT_MAIN_TITLE,
    EXACT_TITLE,
    NEARLY_EXACT_TITLE,
    SHORTNESS_BONUSES,
    TITLE_WITHIN,
    WEIGHTS,
    Clause,
    Sought,
    ranked,
)

_DAYS_FROM_TODAY = "doc.new_on.empty ? Double.MAX_VALUE : Math.abs(doc.new_on.value - params.today)"
_NEWEST, _TITLE, _ID = {"new_on": "desc"}, {"title": "asc"}, {"id": "asc"}  # a missing value comes last either way
_ORDERS = {
    "oldest": [{"new_on": "asc"}, _TITLE, _ID],
    "title": [_TITLE, _NEWEST, _ID],
    "price": [{"lowest_price": "asc"}, _NEWEST, _ID],
}


def unscored(search: Search, matches: Json) -> Json:
    return {"query": {"bool": {"filter": matches}}, "sort": _ORDERS.get(search.sort, [_NEWEST, _TITLE, _ID])}


def scored(search: Search, matches: Json, sought: Sought, shares: Sequence[float]) -> Json:
    points = [_best_field(clause, share) for clause, share in zip(sought.clauses, shares, strict=True)]
    if len(sought.phrase) > 1:
        points.append(_best_field((TEXT_FIELDS, (sought.phrase,)), 1))
        within = [{"terms": {field: sought.titles_within}} for field in ("title", "main_title")]
        points.append(_worth(TITLE_WITHIN, {"bool": {"should": within}}))
    if sought.phrase:
        points.append(_exact_title(sought))
    script = {"source": _DAYS_FROM_TODAY, "params": {"today": search.today.toordinal()}}
    return {
        "query": {"bool": {"filter": matches, "should": points}},
        "sort": ["_score", {"_script": {"type": "number", "script": script}}, _ID],
    }


def _best_field(clause: Clause, share: float) -> Json:
    fields, phrases = clause
    options = []
    for field in ranked(fields):
        option = _worth(share * WEIGHTS[field], holding(((field,), phrases)))
        if bonuses := [
            {"field_value_factor": {"field": length, "modifier": "reciprocal"}, "weight": share * bonus}
            for length, bonus in SHORTNESS_BONUSES.get(field, {}).items()
        ]:
            option = {
                "function_score": {"query": option, "functions": bonuses, "score_mode": "sum", "boost_mode": "sum"}
            }
        options.append(option)
    return {"dis_max": {"queries": options}}


def _exact_title(sought: Sought) -> Json:
    nearly = all_of([holding((("title",), (sought.phrase,))), {"term": {"title_length": len(sought.phrase)}}])
    tiers = [
        _worth(EXACT_TITLE, {"term": {"title": sought.title}}),
        _worth(EXACT_MAIN_TITLE, {"term": {"main_title": sought.title}}),
        _worth(NEARLY_EXACT_TITLE, nearly),
    ]
    return {"dis_max": {"queries": tiers}}


def _worth(points: float, condition: Json) -> Json:
    return {"constant_score": {"filter": condition, "boost": points}}
