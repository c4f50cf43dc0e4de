"""Scores the matches of a query, by the rules in `relevance`."""

import numpy as np

from mediator.search.embedded.arrays import Integers, Numbers
from mediator.search.embedded.columns import digest
from mediator.search.embedded.matching import Matcher
from mediator.search.fields import TEXT_FIELDS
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
    shares,
)


def score(matcher: Matcher, sought: Sought, documents: Integers) -> Numbers:
    """Side by side with `documents`."""
    live = matcher.snapshot.live
    earned, holders = [], []
    for clause in sought.clauses:
        weights = _best_weights(matcher, clause)
        earned.append(weights[documents])
        holders.append(int(np.count_nonzero(live & (weights > 0))))
    scores = np.zeros(len(documents))
    for share, weights in zip(shares(holders, int(np.count_nonzero(live))), earned, strict=True):
        scores += share * weights
    if len(sought.phrase) > 1:
        scores += _best_weights(matcher, (TEXT_FIELDS, (sought.phrase,)))[documents]
    return scores + _title_points(matcher, sought, documents) if sought.phrase else scores


def _best_weights(matcher: Matcher, clause: Clause) -> Numbers:
    """By document, the weight of the best field that holds the clause, or 0."""
    fields, phrases = clause
    weights, lengths = np.zeros(len(matcher.snapshot.live)), matcher.snapshot.numbers
    for field in ranked(fields):
        holders, bonuses = matcher.with_any(field, phrases), SHORTNESS_BONUSES.get(field, {})
        weight = WEIGHTS[field] + sum(bonus / lengths(column)[holders] for column, bonus in bonuses.items())
        weights[holders] = np.maximum(weights[holders], weight)
    return weights


def _title_points(matcher: Matcher, sought: Sought, documents: Integers) -> Numbers:
    snapshot, typed = matcher.snapshot, digest(sought.title)
    titles, main_titles, lengths = (
        snapshot.numbers(column)[documents] for column in ("title_digest", "main_title_digest", "title_length")
    )
    in_title = snapshot.mask(matcher.with_any("title", (sought.phrase,)))[documents]
    exact = np.select(
        [titles == typed, main_titles == typed, in_title & (lengths == len(sought.phrase))],
        [EXACT_TITLE, EXACT_MAIN_TITLE, NEARLY_EXACT_TITLE],
    )
    within = list(map(digest, sought.titles_within))
    points: Numbers = exact + TITLE_WITHIN * (np.isin(titles, within) | np.isin(main_titles, within))
    return points
