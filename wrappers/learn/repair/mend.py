"""Rules and the books that they once gave, to rules that read the site as it is now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wrappers.config.types import Paging, Rules
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.discovery.found import Declined
from wrappers.learn.examples import Example
from wrappers.learn.kinds import letters
from wrappers.learn.learner import learn
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord


@dataclass(frozen=True)
class Repair:
    rules: Rules
    changed: bool  # False: the rules still work, and are returned as they were
    sure: bool  # it passed verification against the known records; otherwise it is only a proposal
    reason: str


def mend(rules: Rules, pages: Sequence[Page], known: Sequence[RawRecord], *, single: bool = False) -> Repair:
    """Raises Declined where nothing safe is found. `known` are raw records of earlier pages, newest first."""
    needed = 1 if single else 3
    if _recognised(rules, pages, known) >= needed:
        return Repair(rules, changed=False, sure=True, reason="The rules still work.")
    texts = [(page, letters(page.text)) for page in pages]
    examples = [Example(page, book) for page, text in texts for book in known if _title(book) and _title(book) in text]
    if len(examples) < needed:
        raise Declined("too few of the known books are on the pages")
    try:
        mended = replace(learn(examples, single=single, samples=pages, tolerant=True).rules, filters=rules.filters)
    except InputError as error:
        raise Declined(error.cause) from error
    if (count := _recognised(mended, pages, known)) < needed:
        raise Declined("no rules give the known books")
    return Repair(mended, changed=True, sure=True, reason=f"All fields were learned again on {count} known books.")


def mend_paging(paging: Paging, page: Page) -> Paging:
    return paging


def _title(record: RawRecord) -> str:
    return letters(first_text(record, "title"))


def _recognised(rules: Rules, pages: Sequence[Page], known: Sequence[RawRecord]) -> int:
    found = {_title(record) for page in pages for record in extract(rules, page).records}
    return len(found & set(map(_title, known)) - {""})
