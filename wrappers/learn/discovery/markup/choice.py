"""Of all that repeats on a page, the list that is most like its list of books."""

from dataclasses import dataclass

from wrappers.extract.page import Page
from wrappers.learn.discovery.evidence import Evidence, coverage, credited, leads_to_news, share
from wrappers.learn.discovery.found import LIST_REMEDY, Declined
from wrappers.learn.discovery.markup.guess import Guess, guess_fields
from wrappers.learn.discovery.markup.repeats import Outline, Repeat, spread
from wrappers.schema.records import first_text

_CANDIDATES = 20
_SAMPLE = 12
_MOST_ITEMS = 64  # of a longer list, this many tell its layout well enough
_WORTH = {"link": 1.0, "cover": 1.0, "price": 1.2, "published": 0.7, "isbn": 0.8, "publisher": 0.6, "description": 0.3}


@dataclass(frozen=True)
class Choice:
    repeat: Repeat
    guess: Guess
    points: float  # for its being books
    score: float  # for its being the main list
    flaw: Declined | None


def choose_list(page: Page, evidence: Evidence) -> tuple[Choice, Choice | None]:
    """The main list, and another that comes close. Raises Declined."""
    judged = [_judged(repeat, evidence, _SAMPLE) for repeat in Outline(page.tree).repeats(_CANDIDATES)]
    ranked = sorted(filter(None, judged), key=lambda choice: -choice.score)
    sound = [choice for choice in ranked if not choice.flaw]
    if not sound:
        flaws = (choice.flaw for choice in ranked if choice.flaw)
        raise next(flaws, Declined("the page has no list of any kind", where=page.name, remedy=LIST_REMEDY))
    best = sound[0]
    titles = {first_text(record, "title") for record in best.guess.records}
    own = {
        element
        for item in best.repeat.items
        for node in item.nodes
        for element in (*node.iterancestors(), *node.iter())
    }
    rivals = (
        other
        for other in sound[1:]
        if other.score > 0.6 * best.score
        and not any(item.nodes[0] in own for item in other.repeat.items)
        and titles.isdisjoint(first_text(record, "title") for record in other.guess.records)
    )
    return _judged(best.repeat, evidence, _MOST_ITEMS) or best, next(rivals, None)


def _judged(repeat: Repeat, evidence: Evidence, most: int) -> Choice | None:
    sample = spread(repeat.items, most)
    guess = guess_fields(sample)
    records = guess.records
    # Two things that are laid out differently are parts of a page.
    if round(len(records) * guess.uniformity) < 2:
        return None
    first = next(iter(guess.marks)).nodes[0]
    around = [first, *first.iterancestors()][:3]
    names = " ".join(
        node.get(name, "") for node in around if node.tag != "body" for name in ("class", "id", "itemtype")
    )
    points = evidence.points(records, names, guess.by_looks)
    titled = len(records) / len(sample)
    richness = (0.8 + min(guess.title_weight, 4) / 7) + 1.2 * credited(records)
    richness += sum(worth * coverage(records, name) for name, worth in _WORTH.items())
    score = richness**2 * (titled * min(len(repeat.items), 200) - 1) ** 0.6 * titled * guess.uniformity
    score *= (0.3 + repeat.share) ** 0.7 * (2 + min(points, 5)) * (0.25 if repeat.in_margin else 1)
    news = share(records, leads_to_news)
    score *= 1 - 2 * news * (1 - news)  # two lists that are only built alike
    flaw = evidence.flaw(records, points, names, is_minor=repeat.in_margin and richness < 3.5)
    return Choice(repeat, guess, points, score, flaw)
