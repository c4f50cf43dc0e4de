"""A page to the rules for its list of books. What it publishes for machines goes first, if nothing is lost by that."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from wrappers.config.types import Rules
from wrappers.errors import ExtractError, InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract, wanted
from wrappers.extract.shells import SHELL_REMEDY, is_script_shell
from wrappers.extract.text import visible_text
from wrappers.learn.discovery.data.choice import choose_array
from wrappers.learn.discovery.data.documents import embedded
from wrappers.learn.discovery.evidence import CONVINCING, LITTLE_EVIDENCE, Evidence, coverage, covers, facts
from wrappers.learn.discovery.found import LIST_REMEDY, Declined, Discovery
from wrappers.learn.discovery.markup.choice import Choice, choose_list
from wrappers.learn.discovery.markup.teaching import teach
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

NO_LINKS = "No link to each book's own page was found."
_SHORT_PAGE = 1500  # characters; a longer page that has a password field has more to offer than that
_TROUBLE = (
    r"(?i)\b(?:40[134]|50[0234]|not found|error|forbidden|access denied|unavailable|maintenance|just a moment)\b"
    r"|captcha|不存在|未找到|找不到|出错|错误|维护|見つかりません|エラー|メンテナンス|찾을 수 없|오류|점검"
)


def discover_list(page: Page, *, vouched: bool = False) -> Discovery:
    """Raises Declined, with the reason, if the page lists no books. `vouched`: other pages of the site have some."""
    evidence = Evidence(page, vouched)
    described = extract(Rules(), page).records
    if described and (page.is_json or page.is_xml):
        found = _self_described(described, evidence)
    elif page.is_json:
        found = _from_json(page, evidence, vouched)
    else:
        found = _from_markup(page, evidence, described)
    return found.doubting(*[NO_LINKS] * (coverage(listed(found.rules, page), "link") < 0.5))


def listed(rules: Rules, page: Page) -> list[RawRecord]:
    return wanted(extract(rules, page).records, rules.filters)


def _self_described(records: list[RawRecord], evidence: Evidence) -> Discovery:
    points = evidence.points(records)
    if flaw := evidence.flaw(records, points, ""):
        raise flaw
    return Discovery(Rules(), [], [], sure=True).doubting(*[LITTLE_EVIDENCE] * (points < CONVINCING))


def _from_json(page: Page, evidence: Evidence, vouched: bool) -> Discovery:
    try:
        return choose_array(page, evidence)
    except Declined:
        for step, document in embedded(page):
            with suppress(Declined):
                found = _from_markup(document, Evidence(document, vouched), [])
                return replace(found, rules=replace(found.rules, within=(step, *found.rules.within)), examples=[])
        raise


def _from_markup(page: Page, evidence: Evidence, described: list[RawRecord]) -> Discovery:
    is_one_book = len({first_text(record, "title") for record in described}) == 1
    offers = [(found, listed(found.rules, page)) for found in _offers(page, evidence, [] if is_one_book else described)]
    offers = sorted((offer for offer in offers if len(offer[1]) > 1), key=lambda o: (-len(facts(o[1])), -len(o[1])))
    try:
        choice, rival = choose_list(page, evidence)
    except Declined as declined:
        if offers and not is_one_book:
            return offers[0][0]
        raise (_one_book(page, described[0]) if is_one_book else _plainer_reason(page) or declined) from None
    shown = choice.guess.records
    if is_one_book and _is_beside(choice, described[0]):
        raise _one_book(page, described[0])
    for found, records in offers:
        if covers(records, shown) and facts(records) >= facts(shown) and len(records) >= 0.8 * len(choice.repeat.items):
            return found
    found = _learned(page, choice)
    if rival:
        found = found.doubting(f"Another list, with “{_title(rival.guess.records[0])}”, may be the one that is meant.")
    if is_one_book:
        found = found.doubting(f"The page seems to be about “{_title(described[0])}”, and to list these beside it.")
    return found


def _offers(page: Page, evidence: Evidence, described: list[RawRecord]) -> Iterator[Discovery]:
    """The lists in the page's metadata and scripts."""
    if described:
        with suppress(Declined):
            yield _self_described(described, evidence)
    links = [str(link.get("href")) for link in page.tree.iterfind(".//a[@href]")]
    for step, document in embedded(page):
        with suppress(Declined, ExtractError):
            found = choose_array(document, evidence, links)
            yield replace(found, rules=replace(found.rules, within=(step,)))


def _learned(page: Page, choice: Choice) -> Discovery:
    guess = choice.guess
    try:
        taught = teach(page, guess, choice.repeat.items)
    except InputError as error:
        raise Declined(f"no rule fits its list ({error.cause})", where=page.name, remedy=LIST_REMEDY) from error
    records = listed(taught.rules, page)
    if len(records) < 2:
        raise Declined("no rule fits its list", where=page.name, remedy=LIST_REMEDY)
    doubts = {
        LITTLE_EVIDENCE: choice.points < CONVINCING,
        "The list stands in a side bar or a menu.": choice.repeat.in_margin,
        "Nothing marks the titles as such; they are the likeliest text.": guess.title_weight < 2.5,
        "The page cuts some titles short.": any(_title(record).endswith(("...", "…")) for record in records),
        "The books are laid out in several ways, and the rules do not suit all.": taught.agreement < 0.9,
        "The rules may also take what is no book.": len(records) > 1.2 * len(choice.repeat.items),
    }
    doubts |= {f"The {name} is known only by its looks and its place.": True for name in guess.by_looks}
    return Discovery(taught.rules, taught.examples, [], sure=True).doubting(*filter(doubts.get, doubts))


def _title(record: RawRecord) -> str:
    return first_text(record, "title")[:80]


def _is_beside(choice: Choice, book: RawRecord) -> bool:
    """Whether the list only fills the edges of a page that is about this book."""
    shown = choice.guess.records
    says_more = len(facts([book])) > len(facts(shown)) and (choice.repeat.share < 0.5 or "isbn" in book)
    return choice.repeat.in_margin or says_more or (coverage(shown, "cover") < 0.5 and facts(shown) <= {"link"})


def _one_book(page: Page, book: RawRecord) -> Declined:
    return Declined(
        f"the page is about one book, “{_title(book)}”, and is no list", where=page.name, remedy=LIST_REMEDY
    )


def _plainer_reason(page: Page) -> Declined | None:
    text = visible_text(page.tree)
    if is_script_shell(page):
        return Declined(SHELL_REMEDY, where=page.name)
    if not text:
        return Declined("the page is empty", where=page.name, remedy=LIST_REMEDY)
    if len(text) < _SHORT_PAGE and page.tree.find(".//input[@type='password']") is not None:
        return Declined("the page asks for a login", where=page.name, remedy="Ask the publisher for a feed or a file.")
    for heading in map(visible_text, page.tree.iter("title", "h1")):
        if re.search(_TROUBLE, heading):
            return Declined(f"it is an error page (“{heading[:80]}”)", where=page.name, remedy="Open it in a browser.")
    return None
