"""Titles and names to offer while a query is typed."""

from collections import Counter
from collections.abc import Iterable

from mediator.book import Book
from mediator.search.analysis import words
from mediator.search.fields import texts

KINDS = ("title", "author", "series", "subject", "publisher")


def name_key(text: str) -> str:
    """Each word after a space, so that a key holds another where one of its words begins so."""
    return "".join(f" {word}" for word in words(text))


def names(book: Book) -> list[str]:
    found = ((kind, text) for kind in KINDS for text in ([book.title] if kind == "title" else texts(book, kind)))
    return [f"{name_key(text)}\t{kind}\t{' '.join(text.split())}" for kind, text in found]


def likeliest(begun: str, candidates: Iterable[str], limit: int) -> list[tuple[str, str]]:
    counts = Counter(tuple(name.split("\t")) for name in candidates if begun and begun in name.partition("\t")[0])
    best = sorted(counts, key=lambda name: (not name[0].startswith(begun), -counts[name], len(name[0]), name))
    return [(kind, text) for _, kind, text in best[:limit]]
