"""A page's records beside the site's habits. These checks need no known book, so they ask for strong evidence."""

from collections.abc import Iterator, Sequence

from mediator.verify.findings import Finding, Part, quoted
from mediator.verify.habits import Habits, Values, shape_of
from wrappers.learn.kinds import letters

_FEWEST_VALUES = 3
_BY_CHANCE = 0.001
_RARE_SHAPE = 0.05
_MOST = 0.7
_OWN_TO_A_BOOK = ("title", "link", "isbn", "id")
_VOCABULARIES = ("author", "translator", "publisher", "subject", "series", "format")


def unusual(part: Part, records: Sequence[Values], habits: Habits) -> Iterator[Finding]:
    for field in list(habits.shapes):
        texts = [record[field][0] for record in records if field in record]
        if not texts and _is_missed(field, len(records), habits):
            usual = habits.filled(field) / habits.count
            yield Finding(part, f"none of {len(records)} records has its {field}, as {usual:.0%} used to", field)
        elif min(len(texts), habits.filled(field)) >= _FEWEST_VALUES and (fault := _fault(field, texts, habits)):
            yield Finding(part, fault)


def _is_missed(field: str, records: int, habits: Habits) -> bool:
    # A page's books are not independent: a season's forthcoming ones may all lack what half the backlist has.
    lacking = (habits.count - habits.filled(field) + 1) / (habits.count + 2)
    return records >= _FEWEST_VALUES and lacking < 0.25 and lacking**records < _BY_CHANCE


def _fault(field: str, texts: list[str], habits: Habits) -> str | None:
    shapes, rare = habits.shapes[field], _RARE_SHAPE * habits.filled(field)
    odd = [text for text in texts if (shape := shape_of(field, text)) != field and shapes[shape] < rare]
    if len(odd) >= _MOST * len(texts):
        return f"the {field} no longer looks like one: {quoted(odd[0])}"
    spellings = set(map(letters, texts))
    if field in _OWN_TO_A_BOOK and len(texts) > 4 and len(spellings) == 1 < len(habits.vocabulary[field]):
        return f"every record has the same {field}: {quoted(texts[0])}"
    strangers = spellings - habits.vocabulary[field]
    for other in _VOCABULARIES:
        borrowed = strangers & habits.vocabulary.get(other, set())
        if len(borrowed) >= max(_FEWEST_VALUES, len(spellings) / 2) and not {field, other} <= {"author", "translator"}:
            return f"the {field} holds what used to be the {other}"
    return None
