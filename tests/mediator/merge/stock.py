"""A catalogue that is filled by importing records, and read by exporting books."""

import json
from collections import defaultdict

from stdnum.ean import calc_check_digit

TIDES = {"title": "Tides", "author": "Ann Reed", "publisher": "Heron Press", "published": "2025-03-14"}


def isbn(number):
    digits = f"978671{number:06}"
    return digits + calc_check_digit(digits)


class Stock:
    def __init__(self, frontlist):
        self.frontlist = frontlist

    def take(self, *records, **by_source):
        """A keyword names a source, and is also the id of its one listing."""
        records = [*records, *({"source": name, "id": name} | record for name, record in by_source.items())]
        path = self.frontlist.home / "records.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return self.frontlist("import", path)

    def book(self, listing_id):
        [book] = [book for book in self.frontlist.books() if listing_id in listing_ids(book)]
        return book

    def id(self, listing_id):
        return self.book(listing_id)["id"]

    def groups(self, by="id"):
        """The listings' ids, as `a b|c` for two books or works."""
        groups = defaultdict(list)
        for book in self.frontlist.books():
            groups[book[by]] += listing_ids(book)
        return "|".join(sorted(" ".join(sorted(ids)) for ids in groups.values()))


def listing_ids(book):
    return [listing["id"] for listing in book["listings"]]
