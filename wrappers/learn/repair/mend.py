"""Rules and the books that they once gave, to rules that read the site as it is now."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import regex

from wrappers.config.types import Blocks, Field, Group, Rules, Sitemap
from wrappers.errors import ExtractError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.discovery.book_rules import discover_book
from wrappers.learn.discovery.found import Declined
from wrappers.learn.discovery.lists import discover_list
from wrappers.learn.kinds import letters
from wrappers.learn.repair.account import account
from wrappers.learn.repair.checking import Check, check
from wrappers.learn.repair.drafts import drafts
from wrappers.learn.repair.known import Known
from wrappers.learn.repair.paging import mend_paging
from wrappers.learn.repair.values import OF_ANY_LINK, texts_of
from wrappers.schema.types import RawRecord

__all__ = ["Repair", "mend", "mend_paging"]

_ENOUGH_BOOKS = 3  # on a list; fewer may be a coincidence
_MOST_OF_THE_SHOWN = 0.9
_SHORT_LIST = 12
_NOTICE = re.compile(
    r"\b(?:40[134]|50[0234]|back (?:soon|shortly)|(?:be|are) (?:right )?back|maintenance|unavailable|not found|error|"
    r"went wrong|forbidden|access denied|just a moment|captcha|too many requests|(?:are you|not) a (?:robot|human))\b"
    r"|[维維][护護]|升级中|繁忙|出错|错误|不存在|[验驗][证證][码碼]|メンテナンス|エラー|見つかりません|점검|오류",
    re.IGNORECASE,
)
_TRY_LATER = "Try again when the site is back, or mark a book anew."


@dataclass(frozen=True)
class Repair:
    rules: Rules
    changed: bool  # False: the rules still work, and are returned as they were
    sure: bool  # it passed verification against the known records; otherwise it is only a proposal
    reason: str


def mend(rules: Rules, pages: Sequence[Page], known: Sequence[RawRecord], *, single: bool = False) -> Repair:
    """Raises Declined for an outage, a block or an empty page, and wherever nothing safe is found.

    `known` are raw records as earlier pages gave them, newest first. With `single`, each page is one book's.
    """
    if not pages:
        raise Declined("there is no page to learn from", remedy=_TRY_LATER)
    if isinstance(rules.records, Sitemap):
        if miss := extract(rules, pages[0]).miss:
            raise Declined(miss, where=pages[0].name, remedy=_TRY_LATER)
        return Repair(rules, changed=False, sure=True, reason="The sitemap is still read.")
    books = Known(known, pages, single)
    names = _field_names(rules, known)
    old = check(rules, names, books)
    if not _is_complete(old, books):
        _refuse_notices(books)
        if (new := _best_draft(old, names, books)) and (repair := _judged(old, new, books)):
            return repair
    if old.is_safe and _reads_enough(old, books):
        reason = account(rules, old) if old.partners else "No known book is shown, and no value looks wrong."
        return Repair(rules, changed=False, sure=bool(known), reason=reason)
    return _guessed(rules, names, books)


def _field_names(rules: Rules, known: Sequence[RawRecord]) -> list[str]:
    match rules.records:
        case Group(fields=fields):
            return list(dict.fromkeys(rule.name for rule in fields))
        case Blocks(regex=pattern, fields=names):
            return [*regex.compile(pattern).groupindex, *names]
        case _:
            return list(dict.fromkeys(name for record in known for name in record))


def _is_complete(checked: Check, known: Known) -> bool:
    return checked.is_flawless and len(checked.partners) >= _MOST_OF_THE_SHOWN * len(known.shown)


def _reads_enough(old: Check, known: Known) -> bool:
    """Other known books may stand in a side bar, but a field that is on the page must be read."""
    has_fields = all(
        tally.missed <= tally.right and (tally.is_proven or tally.is_flawless) for tally in old.tallies.values()
    )
    return has_fields and len(old.rows) >= len(known.shown) / 2


def _refuse_notices(known: Known) -> None:
    """Such a page may well name a few books. A book's title may have the same words."""
    titles = [letters(book.label[1]) for book in known.shown]

    def is_notice(heading: str) -> bool:
        return bool(_NOTICE.search(heading)) and not any(title in letters(heading) for title in titles)

    notices = [next(filter(is_notice, sight.headings()), "") for sight in known.sights]
    if all(notices) and len(titles) <= _SHORT_LIST:
        cause = f"the page is a notice, “{' '.join(notices[0].split())[:80]}”, and no redesign"
        raise Declined(cause, where=known.sights[0].page.name, remedy=_TRY_LATER)


def _best_draft(old: Check, names: Sequence[str], known: Known) -> Check | None:
    best = None
    for new in drafts(old.rules, names, known) if known.shown else ():
        if new.rules != old.rules and new.is_safe and new.partners and (best is None or new.worth > best.worth):
            best = new
            if _is_complete(new, known) and not new.odd:
                break
    return best


def _judged(old: Check, new: Check, known: Known) -> Repair | None:
    """None if the new rules are no gain."""
    if (old.is_safe and new.worth <= 1.02 * old.worth) or _is_bare(new, known):
        return None
    doubts = []
    if len(new.partners) < (1 if known.single else max(min(_ENOUGH_BOOKS, len(known.books)), 2)):
        doubts.append("So few known books prove little.")
    if "title" in new.tallies and not new.tallies["title"].is_proven:
        return None
    if "link" in new.lost and not new.tallies["link"].missed:
        doubts.append("Without links, the books' own pages cannot be reached.")
    if blind := [rule.field for rule in new.rules.filters if _is_blind(rule.field, old, new)]:
        doubts.append(f"The filter on {blind[0]} may no longer see anything.")
    if not known.single and _is_beside_the_list(new, known):
        doubts.append("The known books stand beside a longer list, which may be the one that is meant.")
    return Repair(new.rules, changed=True, sure=not doubts, reason=" ".join([account(old.rules, new), *doubts]))


def _is_bare(new: Check, known: Known) -> bool:
    """Any menu or error page can link to books by their titles, where the list said more about them."""
    group = new.rules.records
    constants = {f.name for f in getattr(group, "fields", ()) if isinstance(f, Field) and not f.value.selector}
    told = set(new.tallies) - OF_ANY_LINK - constants
    was_told = sum(not told.isdisjoint(book.record) for book in known.books) > len(known.books) / 2
    is_told = any(name not in OF_ANY_LINK | constants for row in new.rows for name in row.record)
    return was_told and not is_told and (known.single or len(new.rows) <= _SHORT_LIST)


def _is_blind(field: str, old: Check, new: Check) -> bool:
    """Known books have all passed the filters, so they may not show what one looks for."""
    return not old.partners and not (field in new.tallies and new.tallies[field].is_proven)


def _is_beside_the_list(new: Check, known: Known) -> bool:
    """As when the known books have all left the list, and a few linger among the best sellers."""
    sight = next(iter(new.partners)).sight
    own = [row for row in new.rows if row.sight is sight]
    if len(own) <= _SHORT_LIST:
        with suppress(Declined, ExtractError):
            records = extract(discover_list(sight.page).rules, sight.page).records
            texts = {letters(text) for record in records for _, text in texts_of(record)}
            return len(records) > len(own) and texts.isdisjoint(letters(row.label[1]) for row in own)
    return False


def _guessed(rules: Rules, names: Sequence[str], known: Known) -> Repair:
    page = known.sights[0].page
    try:
        found = discover_book(page) if known.single else discover_list(page, vouched=True).rules
    except (Declined, ExtractError) as declined:
        tried = "no safe rules were found from the known books" if known.shown else "no known book is shown"
        cause = f"{tried}, and {declined.cause}"
        raise Declined(cause, where=page.name, remedy=_TRY_LATER) from declined
    guess = check(_with_constants(found, rules), names, known)
    if guess.rules == rules or not guess.rows or _is_bare(guess, known):
        raise Declined("no rules read the books as they were known", where=page.name, remedy=_TRY_LATER)
    cause = "No safe rules were found from the known books" if known.shown else "No known book is left"
    return Repair(
        guess.rules, changed=True, sure=False, reason=f"{cause}, so these are a guess that nothing has checked."
    )


def _with_constants(found: Rules, old: Rules) -> Rules:
    if not (isinstance(found.records, Group) and isinstance(old.records, Group)):
        return found
    fixed = [rule for rule in old.records.fields if isinstance(rule, Field) and rule.value.constant]
    fields = (*(rule for rule in found.records.fields if all(rule.name != one.name for one in fixed)), *fixed)
    filters = tuple(rule for rule in old.filters if any(rule.field == one.name for one in fields))
    return replace(found, records=replace(found.records, fields=fields), filters=found.filters + filters)
