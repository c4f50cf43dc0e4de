"""How high a sought book comes, as mean reciprocal rank, beside FTS5 with BM25. The books are the corpus's own.

python -m benchmarks.search_quality [SEED]
"""

import sqlite3
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean
from string import ascii_lowercase

from benchmarks import fts5
from benchmarks.catalogues import Record, real_books
from benchmarks.queries import chinese_part, plain_words
from benchmarks.report import Row, print_rows
from mediator.book import Book
from mediator.search.embedded.whoosh_index import WhooshIndex
from mediator.search.index import Index, Search
from mediator.search.query import parse_query
from wrappers.schema.json_form import facts_from_json, facts_to_json
from wrappers.schema.listings import to_listings
from wrappers.schema.types import Conventions

_QUERIES_OF_EACH_KIND = 1_000
_PAGE = 20  # a book past it scores 0


def run(seed: int = 0) -> list[Row]:
    records = [record for name in ("goodbooks", "dangdang-2018") for record in real_books(name)]
    kinds = {
        "two title words": _two_words,
        "title and author": _title_and_author,
        "title with a typo": _typo,
        "part of a Chinese title": lambda record, chance: chinese_part(record["title"], chance, chance.randint(3, 5)),
    }
    with tempfile.TemporaryDirectory() as folder, closing(WhooshIndex(Path(folder, "index"))) as index:
        index.rebuild((_book(number, record) for number, record in enumerate(records, 1)), "built")
        fts5.build(Path(folder, "books.db"), records)
        with closing(sqlite3.connect(Path(folder, "books.db"))) as db:
            engines = partial(_best, index), lambda query: fts5.best(db, query, _PAGE)
            rows = []
            for kind, query_for in kinds.items():
                cases = _cases(records, query_for, Random(seed))
                ours, theirs = (mean(_reciprocal_rank(book, best(query)) for book, query in cases) for best in engines)
                rows.append(Row(f"Rank, {kind}", "FTS5", ours, theirs, "MRR", target=1, higher_is_better=True))
            return rows


def _book(number: int, record: Record) -> Book:
    raw = {name: [record[name]] for name in (*fts5.TEXT_FIELDS, "published") if record.get(name)}
    facts = facts_from_json(facts_to_json(to_listings(raw, record["source"], Conventions())[0]))
    return Book(**facts, id=number, work=number, first_seen=datetime.now(UTC), backlist=True)


def _best(index: Index, query: str) -> list[int]:
    """Where nothing is found, the searcher takes up the suggestion."""

    def found(text: str) -> list[int]:
        return index.search(Search(parse_query(text), limit=_PAGE, facets=False)).ids

    return found(query) or found(index.suggest(query) or query)


def _reciprocal_rank(book: int, found: list[int]) -> float:
    return 1 / (found.index(book) + 1) if book in found else 0


def _cases(
    records: list[Record], query_for: Callable[[Record, Random], str | None], chance: Random
) -> list[tuple[int, str]]:
    shuffled = chance.sample(list(enumerate(records, 1)), len(records))
    cases = [(number, query) for number, record in shuffled if (query := query_for(record, chance))]
    return cases[:_QUERIES_OF_EACH_KIND]


def _title_words(record: Record) -> list[str]:
    """Of an English title, less the series that follows it in brackets."""
    return plain_words(record["title"].partition(" (")[0]) if record["source"] == "goodreads" else []


def _two_words(record: Record, chance: Random) -> str | None:
    words = list(dict.fromkeys(word for word in _title_words(record) if len(word) > 3))
    return " ".join(sorted(chance.sample(words, 2), key=words.index)) if len(words) > 1 else None


def _title_and_author(record: Record, _: Random) -> str | None:
    title, surname = _title_words(record), plain_words(record.get("author", "").partition(",")[0])[-1:]
    return " ".join(title + surname) if title and surname else None


def _typo(record: Record, chance: Random) -> str | None:
    """A letter of one word is dropped, added, replaced, or swapped with the next."""
    words = _title_words(record)
    if not (long := [at for at, word in enumerate(words) if len(word) > 4]):
        return None
    word, letter = words[place := chance.choice(long)], chance.choice(ascii_lowercase)
    at = chance.randrange(len(word) - 1)
    this, following = word[at : at + 2]
    slips = {following, letter + this + following, letter + following, following + this} - {this + following}
    words[place] = word[:at] + chance.choice(sorted(slips)) + word[at + 2 :]
    return " ".join(words)


if __name__ == "__main__":
    print_rows(run(*map(int, sys.argv[1:])))
