"""Filling a catalogue by import, which is quicker than a crawl."""

import csv

from frontlist.demo.book import invented_isbn


def isbn(number):
    return invented_isbn(999, number)


def stock(frontlist, source, *books):
    """Each book is a title, or a dict of fields. Gives the id of every book in the catalogue, by ISBN and by title."""
    rows = [{"title": book} if isinstance(book, str) else book for book in books]
    path = frontlist.home.parent / f"{source}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
    frontlist("import", path)
    return {key: int(book["id"]) for book in frontlist.books() for key in (book["isbn"], book["title"]) if key}
