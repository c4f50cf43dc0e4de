"""Catalogues of any size, grown from the corpus's English and Chinese books. The same seed gives the same books.

python -m benchmarks.catalogues SIZE > books.jsonl
"""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from itertools import groupby, islice
from pathlib import Path
from random import Random

from stdnum.ean import calc_check_digit

from mediator.book import Book
from wrappers.schema.types import Contributor, Listing, Price

CORPUS = Path(os.environ.get("FRONTLIST_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))

Record = dict[str, str]

_PLAIN_FACTS = ("title", "publisher", "published", "isbn", "format", "language", "description")
_FORMATS = ("paperback", "hardback", "ebook")
_SHARE_WITH_SECOND_FORMAT = 0.2
_SITES_PER_LANGUAGE = 10


def real_books(name: str) -> list[Record]:
    path = CORPUS / "catalogues" / f"{name}.jsonl"
    if not path.is_file():
        sys.exit(f"{path} is absent. Set FRONTLIST_CORPUS to the corpus's folder.")
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def grown(size: int, seed: int = 0) -> Iterator[Record]:
    """Records for `frontlist import`, half of them Chinese. Each has its own ISBN, so each becomes one book."""
    return islice(_Grower(seed).records(), size)


def as_books(records: Iterable[Record]) -> Iterator[Book]:
    """Grown records as books numbered from 1, without the cost of parsing and matching them."""
    now = datetime.now(UTC)
    works = groupby(enumerate(records, 1), lambda numbered: (numbered[1]["title"], numbered[1]["author"]))
    for work, (_, formats) in enumerate(works, 1):
        for number, record in formats:
            facts = {name: record.get(name) for name in _PLAIN_FACTS}
            facts |= {"contributors": (Contributor(record["author"]),), "subjects": (record["subject"],)}
            amount, currency = record["price"].split()
            listing = Listing(**facts, source=record["source"], id=record["id"], price=Price(Decimal(amount), currency))
            yield Book(**facts, id=number, work=work, first_seen=now, backlist=True, listings=(listing,))


def write_records(records: Iterable[Record], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    return path


class _Grower:
    """Splices real titles and names, which keeps the words as skewed as they really are."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._chance = Random(seed)
        english = real_books("goodbooks")
        self._titles = [book["title"].partition(" (")[0].split() for book in english]
        self._names = [book["author"].partition(",")[0].split() for book in english]
        self._chinese = [book for book in real_books("dangdang-2018") if book.get("author") and book.get("subject")]
        # The English books have no publishers, subjects or descriptions, so these are made of their words.
        self._publishers = [f"{name[-1]} Press" for name in self._names[:600]]
        self._subjects = [title[-1] for title in self._titles[:300]]

    def records(self) -> Iterator[Record]:
        chance, number = self._chance, 0
        while True:
            work = chance.choice((self._english_work, self._chinese_work))()
            work["source"] = f"{work['language']}-shop-{self._skewed(range(_SITES_PER_LANGUAGE))}"
            work["published"] = f"{self._skewed(range(2026, 1986, -1))}-{chance.randint(1, 12):02}"
            for form in chance.sample(_FORMATS, 1 + (chance.random() < _SHARE_WITH_SECOND_FORMAT)):
                digits = f"9798{self._seed % 10}{number:07}"
                yield work | {"id": f"{self._seed}-{number}", "isbn": digits + calc_check_digit(digits), "format": form}
                number += 1

    def _english_work(self) -> Record:
        chance = self._chance
        first, second, *others = chance.choices(self._titles, k=10)
        return {
            "title": " ".join(first[: len(first) // 2 + 1] + second[len(second) // 2 :]),
            "author": f"{chance.choice(self._names)[0]} {chance.choice(self._names)[-1]}",
            "publisher": self._skewed(self._publishers),
            "subject": self._skewed(self._subjects),
            "description": ". ".join(map(" ".join, others)) + ".",
            "price": f"{chance.randint(5, 60)}.99 USD",
            "language": "en",
        }

    def _chinese_work(self) -> Record:
        model, first, second, writer = self._chance.choices(self._chinese, k=4)
        head, tail = first["title"], second["title"]
        return {name: model[name] for name in ("publisher", "subject", "description") if name in model} | {
            "title": head[: len(head) // 2 + 1] + tail[len(tail) // 2 :],
            "author": writer["author"],
            "price": f"{self._chance.randint(15, 150)}.00 CNY",
            "language": "zh",
        }

    def _skewed(self, values: Sequence[object]) -> str:
        """The earlier a value, the likelier."""
        return str(values[int(len(values) * self._chance.random() ** 3)])


if __name__ == "__main__":
    sys.stdout.buffer.writelines(json.dumps(record).encode() + b"\n" for record in grown(int(sys.argv[1])))
