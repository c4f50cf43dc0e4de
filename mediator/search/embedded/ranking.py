"""Scores the matches of a query."""

from math import log

from mediator.search.analysis import Phrase, clauses, words
from mediator.search.embedded.matching import Matcher
from mediator.search.fields import TEXT_FIELDS
from mediator.search.syntax import Text

# A word counts once, in its best field, so no amount of repeating in a description outranks a title.
_WEIGHTS = {"title": 8.0, "author": 5.0, "series": 3.0, "subject": 2.5, "publisher": 2.0, "description": 1.0}
_SHORT_TITLE_BONUS = 0.4
_WHOLE_TITLE_WEIGHT = 1.5
_TIER = 1e6  # more than any words can add up to


def score(matcher: Matcher, sought: list[Text], documents: set[int]) -> dict[int, float]:
    scores = dict.fromkeys(documents, 0.0)
    rarities = 0.0
    for field, clause in dict.fromkeys((text.field, clause) for text in sought for clause in clauses(text)):
        holders = {name: matcher.with_any(name, clause) for name in ((field,) if field else TEXT_FIELDS)}
        rarity = _rarity(matcher, holders)
        rarities += rarity
        _add_best_field(matcher, scores, holders, rarity)

    phrase = tuple(word for text in sought if text.field in (None, "title") for word in words(text.text))
    if len(phrase) > 1:
        _add_best_field(matcher, scores, {name: matcher.with_any(name, (phrase,)) for name in TEXT_FIELDS}, rarities)
        _lift_titles_within(matcher, scores, phrase, rarities * _WHOLE_TITLE_WEIGHT)
    if phrase:
        _lift_exact_titles(matcher, scores, phrase)
    return scores


def _rarity(matcher: Matcher, holders: dict[str, set[int]]) -> float:
    live = matcher.snapshot.live
    return log(1 + len(live) / (1 + len(live & set().union(*holders.values()))))


def _add_best_field(matcher: Matcher, scores: dict[int, float], holders: dict[str, set[int]], rarity: float) -> None:
    lengths = matcher.snapshot.column("title_length")
    unscored = set(scores)
    for field in sorted(holders, key=_WEIGHTS.__getitem__, reverse=True):
        found = unscored & holders[field]
        unscored -= found
        points = rarity * _WEIGHTS[field]
        if field == "title":
            bonus = points * _SHORT_TITLE_BONUS
            for document in found:
                scores[document] += points + bonus / (lengths[document] or 1)
        else:
            for document in found:
                scores[document] += points


def _lift_titles_within(matcher: Matcher, scores: dict[int, float], phrase: Phrase, points: float) -> None:
    """For a whole title typed before or after something else, as in `dune herbert`."""
    titles, main_titles = map(matcher.snapshot.column, ("title", "main_title"))
    ends = {" ".join(end) for cut in range(1, len(phrase)) for end in (phrase[:cut], phrase[cut:])}
    for document in scores:
        if titles[document] in ends or main_titles[document] in ends:
            scores[document] += points


def _lift_exact_titles(matcher: Matcher, scores: dict[int, float], phrase: Phrase) -> None:
    """First the very title; then the title before its colon or bracket; then the title give or take a plural."""
    titles, main_titles, lengths = map(matcher.snapshot.column, ("title", "main_title", "title_length"))
    typed = " ".join(phrase)
    for document in scores.keys() & matcher.with_any("title", (phrase,)):
        if titles[document] == typed:
            scores[document] += 3 * _TIER
        elif main_titles[document] == typed:
            scores[document] += 2 * _TIER
        elif lengths[document] == len(phrase):
            scores[document] += _TIER
