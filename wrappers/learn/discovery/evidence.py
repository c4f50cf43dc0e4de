"""Whether a list is one of books, or of something else that has titles, pictures and prices."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from statistics import median
from urllib.parse import unquote

from wrappers.extract.page import Page
from wrappers.extract.text import visible_text
from wrappers.learn.discovery import shapes
from wrappers.learn.discovery.found import LIST_REMEDY, Declined, Unproven
from wrappers.learn.discovery.words import BOOK_WORD, NEWS_WORD, name_words
from wrappers.learn.kinds import letters
from wrappers.schema.records import first_text
from wrappers.schema.types import RawRecord

PLAUSIBLE, CONVINCING = 1.5, 3.0
LITTLE_EVIDENCE = "Little on the page shows that these are books."

_HOUSE = re.compile(r"(?<!word)(?<!ex)press(?:$| [|–—-]|\.(?:com|org|edu|co|net)\b)|[书書][房館馆社]|文[艺藝]社|북스")
_NEW_THINGS = re.compile(
    r"new (?:releases|arrivals)|forthcoming|coming soon|catalog|nouveautés|parutions|paraître|programm\b"
    r"|neuerscheinungen|neuheiten"
    r"|novedades|novità|nowości|lançamentos|новинки"
)
_DATED_PATH = re.compile(r"/20\d\d/\d\d/")
_CATEGORY_PATH = re.compile(r"(?i)\b(?:categor\w+|subjects?|genres?|tags?|topics?|authors?)(?:[/=]|\.\w+\?)[^/]*/?$")


def share(records: Sequence[RawRecord], test: Callable[[RawRecord], object]) -> float:
    return sum(bool(test(record)) for record in records) / max(len(records), 1)


def coverage(records: Sequence[RawRecord], *names: str) -> float:
    """The share of the records that have one of these fields, in a group or not."""

    def holds(record: RawRecord) -> bool:
        groups = (value for values in record.values() for value in values if isinstance(value, dict))
        return any(name in record for name in names) or any(map(holds, groups))

    return share(records, holds)


def facts(records: Sequence[RawRecord]) -> set[str]:
    """Which of the fields that matter most these records mostly have."""
    held = {name for name in ("link", "isbn", "price", "published", "publisher") if coverage(records, name) >= 0.5}
    return held | {"author"} if credited(records) >= 0.5 else held


def same_title(one: RawRecord, other: RawRecord) -> bool:
    """One may add a subtitle, or be cut short."""
    short, long = sorted((letters(first_text(record, "title")) for record in (one, other)), key=len)
    return bool(short) and short in long


def covers(offered: Sequence[RawRecord], shown: Sequence[RawRecord]) -> bool:
    """Whether a source for machines has the books that a page shows."""
    return share(shown[:50], lambda record: any(same_title(record, other) for other in offered[:500])) >= 0.8


def credited(records: Sequence[RawRecord]) -> float:
    return coverage(records, "author", "editor", "translator", "contributors")


def leads_to_news(record: RawRecord) -> bool:
    return bool(NEWS_WORD.search(_folder(record)) or _DATED_PATH.search(first_text(record, "link")))


class Evidence:
    """Points for what speaks of books on one page. Signs in the list count more than those around it."""

    def __init__(self, page: Page, vouched: bool = False) -> None:
        self._page = page
        self._vouched = vouched

    def flaw(self, records: Sequence[RawRecord], points: float, names: str, is_minor: bool = False) -> Declined | None:
        """Why the records are no list of books."""
        such_as, where = f"such as “{first_text(records[0], 'title')[:60]}”", self._page.name
        if not is_minor and self._is_news(records, names):
            return Declined(f"the page lists news or articles, {such_as}, not books", where=where, remedy=LIST_REMEDY)
        if is_minor or self._is_menu(records):
            return Declined("the page has menus, but no list of books", where=where, remedy=LIST_REMEDY)
        if points < PLAUSIBLE:
            return Unproven(f"nothing shows that the things listed, {such_as}, are books", where, records)
        return None

    @cached_property
    def _headings(self) -> list[str]:
        """The page's address, its title and its main heading."""
        found = [] if self._page.is_json else self._page.tree.xpath("(//title)[1] | (//h1)[position() < 3]")
        return [" ".join(_path(self._page.url).split("/")), *(visible_text(node).lower() for node in found)]

    @cached_property
    def _around(self) -> float:
        text = self._page.text if self._page.is_json else visible_text(self._page.tree)
        mentions = len(BOOK_WORD.findall(text[:200_000].lower()))
        texts = [*self._headings, self._page.url.lower()]
        headed = any(BOOK_WORD.search(text) or _HOUSE.search(text) for text in texts[1:])
        return PLAUSIBLE * headed + min(mentions, 4) / 4

    def _is_news(self, records: Sequence[RawRecord], names: str) -> bool:
        if max(coverage(records, "isbn"), coverage(records, "price"), coverage(records, "pages")) > 0.5:
            return False
        linked = share(records, leads_to_news)
        if share(records, lambda record: BOOK_WORD.search(_folder(record))) > max(linked, 0.5):
            return False
        return linked > 0.5 or "news" in name_words(names) or any(map(NEWS_WORD.search, self._headings))

    def _is_menu(self, records: Sequence[RawRecord]) -> bool:
        """Links with a word or two each, or to categories, and nothing else."""
        if max(credited(records), coverage(records, "isbn", "price", "published", "publisher", "description")) > 0.5:
            return False
        if share(records, lambda record: _CATEGORY_PATH.search(first_text(record, "link"))) > 0.5:
            return True
        short = median(len(first_text(record, "title").encode(errors="replace")) for record in records) < 15
        return coverage(records, "cover") < 0.5 and (short or coverage(records, "link") < 0.5)

    def points(self, records: Sequence[RawRecord], names: str = "", by_looks: Sequence[str] = ()) -> float:
        """`names` are the classes or keys that the list goes by; `by_looks`, the fields that are only likely."""
        authors = credited(records) * (0.4 if "author" in by_looks else 1)
        signs = (
            3.0 * coverage(records, "isbn"),
            1.5 * share(records, lambda record: BOOK_WORD.search(_folder(record))),
            1.5 * bool(BOOK_WORD.search(" ".join(name_words(names)))),
            authors * (1 + coverage(records, "price")),
            1.2 * credited(records) * any(map(_NEW_THINGS.search, self._headings)),
            1.5 * share(records, lambda record: shapes.CREDIT.search(first_text(record, "author"))),
            (0.7 if "publisher" in by_looks else 1.5) * coverage(records, "publisher"),
            1.5 * share(records, lambda r: "pages" in r or shapes.FORMAT.search(first_text(r, "format"))),
            self._around + PLAUSIBLE * self._vouched,
        )
        return sum(signs)


def _path(address: str) -> str:
    return unquote(re.sub(r"^(?:https?:)?//[^/]*", "", address))


def _folder(record: RawRecord) -> str:
    """The words of a link that say what kind of page it is; those that end it are the title's."""
    path, _, query = _path(first_text(record, "link")).partition("?")
    folder = (
        f"{path} {re.sub(r'=[^&]*', '', query)}" if query else re.sub(r"[^/]*/?(?:index\.\w+)?$", "", path, count=1)
    )
    return " ".join(name_words(folder))
