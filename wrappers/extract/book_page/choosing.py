"""Of all that a page says about a field, the value that is well formed, surest and nearest to the title."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from wrappers.extract.book_page.credits import credit_in
from wrappers.extract.book_page.facts import Fact
from wrappers.extract.book_page.hints import NEAR, PRICE
from wrappers.extract.book_page.lines import Line
from wrappers.extract.book_page.words import FORMAT, NO_TITLE, is_label
from wrappers.schema.dates import parse_date
from wrappers.schema.formats import FORMATS, parse_format
from wrappers.schema.isbn import parse_isbn
from wrappers.schema.languages import parse_language
from wrappers.schema.pages import parse_pages
from wrappers.schema.prices import parse_price
from wrappers.schema.types import RawRecord

_LINES_PER_RANK = 60
_FARTHEST = 150
_SUBJECTS = re.compile(r" ?[;,，、>›] ?")
_WITH_THE_ISBN = frozenset({"publisher", "published", "pages", "format", "edition", "language"})
_DATE_AFTER_NAME = re.compile(r"[(（]([^()（）]{0,20}\d{4}[^()（）]{0,10})[)）]$|, ((?:\w+ ){0,2}\d{4})\.?$")


def _short(text: str) -> str:
    is_other = NO_TITLE.fullmatch(text[:60]) or is_label(text) or re.search(r"[。!?！]|^\W*$|^(?:[a-z]+ ){3}", text)
    return "" if len(text) > 120 or is_other else text


def _if(parse: Callable[[str], object]) -> Callable[[str], str]:
    return lambda text: text if len(text) <= 80 and parse(text) else ""


def _price(text: str) -> str:
    """An empty basket costs nothing."""
    if len(amounts := PRICE.findall(text)) == 1 or (amounts and len(text) > 40):
        text = amounts[0]
    return text if len(text) <= 40 and (price := parse_price(text)) and price.amount else ""


_CHECKS: dict[str, Callable[[str], str]] = {
    "subtitle": lambda text: "" if FORMAT.fullmatch(text) else text.lstrip("―—–-: ")[:300],
    "author": credit_in,
    "editor": credit_in,
    "translator": credit_in,
    "illustrator": credit_in,
    "publisher": _short,
    "published": _if(parse_date),
    "isbn": _if(parse_isbn),
    "pages": _if(parse_pages),
    "format": _if(lambda text: parse_format(text) in FORMATS),
    "edition": _if(re.compile(r"\d|first|second|third|revised|初", re.IGNORECASE).search),
    "series": _short,
    "subject": _short,
    "language": _if(parse_language),
    "only_format": str,
    "price": _price,
    "list_price": _price,
    "availability": _short,
}


def chosen(facts: Sequence[Fact], title: Line, lines: Sequence[Line], own_isbns: Sequence[str]) -> RawRecord:
    """`own_isbns` are those in the page's address and name."""
    places = {line: at for at, line in enumerate(lines)}
    facts = [checked for fact in _taken_apart(facts) if (checked := _checked(fact, places[fact.line] - places[title]))]

    def doubt(fact: Fact, isbn: Fact | None = None) -> float:
        after = places[fact.line] - places[title]
        # A book's facts follow its title, though a column of them may come first; or they stand with its ISBN.
        distances = [after if after >= 0 else -4 * after, _FARTHEST]
        if isbn and fact.field in _WITH_THE_ISBN:
            distances.append(abs(places[fact.line] - places[isbn.line]))
        is_own = fact.field == "isbn" and parse_isbn(fact.text) in own_isbns
        return fact.rank + min(distances) / _LINES_PER_RANK - 10 * is_own

    isbn = min((fact for fact in facts if fact.field == "isbn"), key=doubt, default=None)
    best: dict[str, str] = {}
    for fact in sorted(facts, key=lambda fact: doubt(fact, isbn)):
        best.setdefault(fact.field, fact.text)
    if (
        best.pop("only_format", None)
        and len(shown := {fact.text for fact in facts if fact.field == "only_format"}) == 1
    ):
        best.setdefault("format", *shown)
    if "list_price" in best and not _is_below(best.get("price", ""), best["list_price"]):
        best["price"] = best.pop("list_price")
    return {name: [*_SUBJECTS.split(text)] if name == "subject" else [text] for name, text in best.items()}


def _checked(fact: Fact, after_title: int) -> Fact | None:
    # Further down, “by” signs a review.
    is_stray = fact.field == "author" and fact.rank > 0 and not -3 <= after_title <= 3 * NEAR
    text = _CHECKS[fact.field](fact.text) if fact.field in _CHECKS and not is_stray else ""
    return replace(fact, text=text) if text else None


def _taken_apart(facts: Sequence[Fact]) -> Iterator[Fact]:
    """`Tern Press (May 5, 2025)` also gives a date, and `May 5, 2025 by Tern Press` a publisher."""
    for fact in facts:
        if fact.field == "published" and " by " in fact.text:
            date, _, press = fact.text.partition(" by ")
            if parse_date(date):
                yield from (replace(fact, text=date), replace(fact, field="publisher", text=press))
            continue
        yield fact
        if fact.field == "publisher" and (dated := _DATE_AFTER_NAME.search(fact.text)):
            yield replace(fact, field="published", text=dated[1] or dated[2], rank=fact.rank + 1)


def _is_below(price: str, list_price: str) -> bool:
    asked, listed = parse_price(price), parse_price(list_price)
    return asked is not None and listed is not None and asked.amount < listed.amount
