"""Finding the way to a list's next page again."""

from contextlib import suppress
from dataclasses import replace

from wrappers.config.types import Paging, Selector, Value
from wrappers.errors import ExtractError
from wrappers.extract.page import Page
from wrappers.extract.values import read_values
from wrappers.learn.discovery.data.fields import expression
from wrappers.learn.discovery.paging import discover_paging
from wrappers.learn.discovery.words import name_words
from wrappers.learn.repair.data import leaves
from wrappers.learn.repair.sight import Sight, is_readable


def mend_paging(paging: Paging, page: Page) -> Paging:
    """For a page that the walk did not get past. Rules that find something stay, as do all if none is better.

    Paging by number has no rule that could be tried, so it gains a link to the next page if the page has one.
    """
    if not is_readable(page) or paging.last == paging.first:
        return paging
    documents = [page, *(sight.page for sight in Sight(page).inner.values())]
    if paging.more and not _finds(paging.more, documents):
        paging = replace(paging, more=_key(documents, bool, {"more", "next"}) or paging.more)
    if paging.cursor:
        is_lost = not _finds(paging.cursor, documents)
        found = is_lost and _key(documents, str, {"cursor", "next", "after", "continuation"})
        return replace(paging, cursor=found) if found else paging
    if (paging.next and _finds(paging.next, documents)) or (paging.more and not paging.next):
        return paging
    linked = discover_paging(page)
    return replace(paging, next=linked.next) if linked and linked.next else paging


def _finds(rule: Value, documents: list[Page]) -> bool:
    for document in documents:
        with suppress(ExtractError):
            if read_values(rule, document):
                return True
    return False


def _key(documents: list[Page], kind: type, words: set[str]) -> Value | None:
    """The value of this type, outside any array, whose key says most clearly that it leads on."""
    ranked = []
    for document in documents:
        for keys, value in leaves(document.json) if document.is_json and is_readable(document) else ():
            said = {word for key in keys[-2:] for word in name_words(key or "")}
            is_fit = isinstance(value, kind) and None not in keys and not str(value).startswith(("http", "/"))
            if is_fit and said & words and not said & {"prev", "previous", "before", "start", "current"}:
                ranked.append((len(said & words), expression(keys)))
    return Value(Selector("json", max(ranked, key=lambda entry: entry[0])[1])) if ranked else None
