"""What makes one match better than another. Both engines score by it, so that they give one order.

Each clause has a share of 1, the larger the rarer it is, and earns that share times the weight of the best field that
holds it. So no amount of repeating in a description outranks a title. The whole phrase counts too, with a share of 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import TypeAlias

from mediator.search.analysis import Phrase, clauses, words
from mediator.search.fields import TEXT_FIELDS
from mediator.search.index import Search
from mediator.search.syntax import sought_texts

WEIGHTS = {"main_title": 8, "title": 7, "author": 5, "series": 3, "subject": 2.5, "publisher": 2, "description": 1}
# Added to a weight, divided by a length: the more of a title that is typed, the likelier it is the one meant.
SHORTNESS_BONUSES = {"main_title": {"main_title_length": 4, "title_length": 1}, "title": {"title_length": 2}}
TITLE_WITHIN = 1.5  # for a whole title typed before or after something else, as in `dune herbert`
# For the very title; the title before its colon or bracket; and the title give or take a plural. Words earn under 100.
EXACT_TITLE, EXACT_MAIN_TITLE, NEARLY_EXACT_TITLE = 300.0, 200.0, 100.0

_MOST_CLAUSES = 20  # a cluster takes only so many, and by then the book is plain

# The fields in which any of the phrases will do.
Clause: TypeAlias = tuple[tuple[str, ...], tuple[Phrase, ...]]


@dataclass(frozen=True, slots=True)
class Sought:
    clauses: Sequence[Clause]
    phrase: Phrase  # all the words that could be a title

    @classmethod
    def by(cls, search: Search) -> "Sought | None":
        """None where the order is not by relevance, or there are no words to judge it by."""
        texts = list(sought_texts(search.query))
        if search.sort != "relevance" or not texts:
            return None
        found = (((text.field,) if text.field else TEXT_FIELDS, clause) for text in texts for clause in clauses(text))
        phrase = tuple(word for text in texts if text.field in (None, "title") for word in words(text.text))
        return cls(list(dict.fromkeys(found))[:_MOST_CLAUSES], phrase)

    @property
    def title(self) -> str:
        return " ".join(self.phrase)

    @property
    def titles_within(self) -> list[str]:
        cuts = range(1, len(self.phrase))
        return sorted({" ".join(end) for cut in cuts for end in (self.phrase[:cut], self.phrase[cut:])})


def ranked(fields: tuple[str, ...]) -> tuple[str, ...]:
    return ("main_title", *fields) if "title" in fields else fields


def shares(holders: Sequence[int], books: int) -> list[float]:
    """From the number of books that hold each clause."""
    rarities = [log(1 + (1 + books) / (1 + count)) for count in holders]
    return [rarity / sum(rarities) for rarity in rarities]
