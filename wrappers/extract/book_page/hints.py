"""Facts that have no label, and are known by their looks, their element's name or their link."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from wrappers.extract.book_page.facts import Fact
from wrappers.extract.book_page.lines import Line, Piece, around, link_of, listed, names
from wrappers.extract.book_page.names import PUBLISHER, name_likeness
from wrappers.extract.book_page.words import FORMAT
from wrappers.extract.described.values import isbns_in
from wrappers.schema.contributors.roles import EAST_ASIAN_ROLES, EAST_ASIAN_ROLES_AFTER
from wrappers.schema.currencies import SIGN
from wrappers.schema.dates import parse_date
from wrappers.schema.formats import FORMATS, parse_format

NEAR = 14  # lines after the title
_LONGEST_LINE = 250
_REACH = {"author": 3 * NEAR, "price": 2 * NEAR, "publisher": 300, "published": 300}
_NAMED = {
    "author": {
        "author",
        "authors",
        "authorship",
        "byline",
        "contributor",
        "contributors",
        "writer",
        "creator",
        "autor",
        "auteur",
    },
    "publisher": {"publisher", "imprint", "verlag"},
    "published": {"pubdate", "published", "publication", "release", "released", "date", "onsale", "issued"},
    "subtitle": {"subtitle"},
    "price": {"price", "preis", "prix", "precio", "prezzo", "cena"},
}
_NOT_THE_BOOKS = frozenset({"review", "reviews", "comment", "post", "bio", "biography", "quote", "follow", "modified"})
_NOT_ASKED = frozenset(
    {"old", "was", "rrp", "before", "antes", "compare", "save", "saving", "savings", "shipping", "cart", "original"}
)
_NO_OFFER = re.compile(
    r"sav|ship|deliver|\bover|cart|basket|total|versand|livraison|env[ií]o|[省减满送运邮]|배송|적립", re.I
)
_AROUND_A_NAME = re.compile(r"^(?:de|di|por|door|av|af) | \(aut\w+\)$", re.IGNORECASE)
_MENUS = frozenset({"breadcrumb", "breadcrumbs", "crumbs", "nav", "menu", "category", "series", "subtitle", "tag"})
_SENTENCES = re.compile(r"(?<!\b[A-Z])\. (?=[A-Z\d$£€])|; ")
_LINKED = {
    "author": re.compile(r"\b(?:authors?|contributors?|writers?|autor(?:en)?|auteurs?)(?:/\w|\w{0,6}=)", re.I),
    "publisher": re.compile(r"\b(?:publishers?|imprints?|verlag|editeur|editorial|wydawnictwo)(?:/\w|\w{0,6}=)", re.I),
}
_CREDIT = re.compile(
    rf"[^:：。]{{2,60}}(?:[(（](?:Author|Editor)s?\b[^:：。]*|[ /／(（【\[](?:저|글|作|文)\W?|"
    rf"(?:{'|'.join(EAST_ASIAN_ROLES_AFTER)})\W?)"
)
_PRESS = re.compile(r"\w{2,20}(?:出版社|出版公司|[书書][局馆館店房]|출판사?)|(?:[A-Z][\w.&'-]* ){1,4}University Press")
_DATE = re.compile(r"(?:[^\W\d]{3,9}\.? |\d\d?(?:st|nd|rd|th)?[-/., ]{1,2}){0,2}[12]\d{3}(?:[-/.年년]\W?\d.{0,12})?")
_PAGES = re.compile(r"\b\d{2,4} ?(?:pages|pp\b|ページ|[页頁쪽]|Seiten)", re.IGNORECASE)
PRICE = re.compile(rf"(?:{SIGN.pattern}) ?\d[\d.,]*|\d[\d.,]* ?(?:{SIGN.pattern})", re.IGNORECASE)
_ROLE = "|".join(sorted(EAST_ASIAN_ROLES, key=len, reverse=True))
_JOINS = re.compile(rf"(?:\([^()]{{1,30}}\)|\W|\b(?:and|with|[a-z]+ed by|by)\b|{_ROLE})*+", re.IGNORECASE)
_APART = re.compile(r" [/·•–-] |[|｜／]")


def hinted_facts(title: Line, lines: Sequence[Line]) -> Iterator[Fact]:
    """Most count only close to the title or to the ISBN."""
    start = lines.index(title)
    numbered = next((at for at, line in enumerate(lines) if at > start and "ISBN" in line.text), start)
    for at, line in enumerate(lines):
        if len(line.text) > _LONGEST_LINE:
            continue
        is_near = -2 <= at - start <= NEAR or abs(at - numbered) <= 3
        found = [*(() if line is title else _by_looks(line.text, is_near)), *_named(line)]
        for field, text in found:
            if is_near or field in ("isbn", "pages", "format") or 0 < at - start < _REACH.get(field, 0):
                yield Fact(field, text, line, 1 if is_near and field == "author" else 3)
        if 0 < at - start <= NEAR:
            dates = (piece.text.strip() for piece in line.pieces if "publisher" in dict(found))
            yield from (Fact("published", text, line, 4) for text in dates if _field_by_looks(text) == "published")
            yield from (Fact("price", text, line, 4) for text in _prices(line))
    # A subtitle may stand between the title and the name.
    for line in (*lines[start + 1 : start + 3], *lines[max(start - 1, 0) : start]):
        if name := _bare_name(line):
            yield Fact("author", name, line, 4)


def _prices(line: Line) -> Iterator[str]:
    """Those among a few words, as in `Hardcover $20` or `20 € inkl. MwSt.`"""
    for piece in line.pieces if len(line.text) < 60 and not _NO_OFFER.search(line.text) else ():
        if not any(names(node) & _NOT_ASKED for node in around(piece.element, 2)) and not link_of(piece):
            yield from PRICE.findall(piece.text)[:1]


def _bare_name(line: Line) -> str:
    text = _AROUND_A_NAME.sub("", "; ".join(listed(line.pieces)))
    if len(text) > 100 or PUBLISHER.search(text) or name_likeness(text) < 1:
        return ""
    nodes = around(line.pieces[0].element, 4)
    is_menu = any(node.tag == "nav" or names(node) & _MENUS for node in nodes)
    is_menu = is_menu or (line.block.tag == "li" and line.block.getprevious() is not None)
    return "" if is_menu or re.search(r"categor|series|subject|genre", link_of(line.pieces[0])) else text


def _named(line: Line) -> Iterator[tuple[str, str]]:
    runs = [(field, "; ".join(listed(list(run)))) for field, run in groupby(line.pieces, _field_of)]
    if any(field == "author" for field, _ in runs) and all(f == "author" or _JOINS.fullmatch(t) for f, t in runs):
        yield "author", "; ".join(listed(line.pieces))
    yield from ((field, text) for field, text in runs if field and (field != "price" or PRICE.search(text)))


def _field_of(piece: Piece) -> str | None:
    called = [names(node) for node in around(piece.element, 4)]
    if any(words & _NOT_THE_BOOKS for words in called):
        return None
    link = link_of(piece)
    linked = (field for field, pattern in _LINKED.items() if link and pattern.search(link))
    # An element that is called after two fields holds both, and so says nothing.
    meanings = ([field for field, hints in _NAMED.items() if words & hints] for words in called[:3])
    field = next(linked, None) or next((fields[0] for fields in meanings if len(fields) == 1), None)
    return None if field == "price" and any(words & _NOT_ASKED for words in called[:2]) else field


def _by_looks(text: str, is_near: bool) -> Iterator[tuple[str, str]]:
    yield from (("isbn", isbn) for isbn in isbns_in([text]))
    if len(text) < 100 and (pages := _PAGES.search(text)):
        yield "pages", pages[0]
        if FORMAT.fullmatch(binding := text.replace(pages[0], "").strip(" ,:")):
            yield "format", binding
    parts = [part.strip() for part in _APART.split(text)]
    if is_near or "ISBN" in text:
        yield from _by_place(parts, _SENTENCES.split(text) if "ISBN" in text else ())
    for part in parts:
        dated = re.fullmatch(r"(.{6,16}?) ?(?:発売|発行|刊行?|出版|출간|발행)(?:予定)?", part)
        if dated and parse_date(dated[1]):
            yield "published", dated[1]
        elif is_near and (field := _field_by_looks(part)):
            yield field, part


def _by_place(parts: Sequence[str], sentences: Sequence[str]) -> Iterator[tuple[str, str]]:
    """`Ada Quill 著 | Tern | 2025-05`, and the citation `Tern, May 2025. 200 pp. ISBN … $20`."""
    if len(parts) > 2 and _field_by_looks(parts[-1]) == "published" and _CREDIT.fullmatch(parts[0]):
        yield from [("publisher", parts[-2])] * (_field_by_looks(parts[-2]) is None and len(parts[-2]) > 1)
    for sentence in sentences:
        house, _, date = sentence.partition(", ")
        if _DATE.fullmatch(date) and not re.search(r"\d", house) and not FORMAT.fullmatch(house):
            yield from (("publisher", house.rpartition(": ")[2]), ("published", date))
        elif PRICE.fullmatch(sentence.rstrip(".")):
            yield "price", sentence.rstrip(".")


def _field_by_looks(text: str) -> str | None:
    if _PRESS.fullmatch(text):
        return "publisher"
    if _CREDIT.fullmatch(text):
        return "author"
    if _DATE.fullmatch(text) and len(parse_date(text, day_first=True) or "") > 4:
        return "published"
    if PRICE.fullmatch(re.sub(r"^[\w ]{1,6}[价價] ?[:：] ?", "", text)):
        return "price"
    # A format's name alone may be one button of several.
    return "only_format" if FORMAT.fullmatch(text) and parse_format(text) in FORMATS else None
