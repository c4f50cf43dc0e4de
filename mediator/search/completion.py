"""Titles and names to offer while a query is typed. An index holds each as its key, kind and text, parted by tabs."""

from collections import Counter
from functools import lru_cache

from mediator.book import Book
from mediator.search.analysis import words
from mediator.search.fields import texts

_NAMING_FIELDS = ("author", "series", "subject", "publisher")


def name_key(text: str) -> str:
    """Each word after a space, so that one key is inside another only from the start of a word."""
    return " ".join(("", *words(text)))


def names(book: Book) -> list[str]:
    others = {_name(field, text) for field in _NAMING_FIELDS for text in texts(book, field)}
    return [_name("title", book.title), *others]


def key_of(name: str) -> str:
    return name.partition("\t")[0]


def likeliest(begun: str, books: Counter[str], limit: int) -> list[tuple[str, str]]:
    """Of names with their numbers of books: those that begin with the key, and then those that hold it further on."""
    fitting = [name for name in books if begun in key_of(name)]
    fitting.sort(key=lambda name: (not name.startswith(begun), -books[name], len(key_of(name)), name))
    offers: dict[tuple[str, str], tuple[str, str]] = {}
    for name in fitting:
        key, kind, text = name.split("\t")
        offers.setdefault((key, kind), (kind, text))  # the commonest of its spellings
    return list(offers.values())[:limit]


@lru_cache(maxsize=10_000)
def _name(kind: str, text: str) -> str:
    return f"{name_key(text)}\t{kind}\t{' '.join(text.split())}"
