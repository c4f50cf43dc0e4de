import csv
import io
from datetime import datetime

import openpyxl
import pytest

from tests.support.stock import isbn, stock

OWLS = {"title": "Owls at Dusk", "author": "Ann Vole"}


def states(desk, *ids):
    marks = desk.marks.of(ids)
    return [marks[book].state if book in marks else None for book in ids]


def test_a_mark_follows_a_merge_and_its_undoing(frontlist, catalogue, desk):
    stock(frontlist, "press", "Night Birds")
    older, younger = stock(frontlist, "shop", "Owls").values()
    frontlist("shortlist", "add", younger, "--copies", 3, "--note", "Branch")
    catalogue.corrections.join(older, younger)
    assert [(line.book.id, line.copies, line.note) for line in desk.marks.shortlist()] == [(older, 3, "Branch")]
    catalogue.corrections.split(older, ["shop"])
    assert states(desk, older, younger) == [None, "shortlisted"]


@pytest.mark.parametrize(
    ("one", "other", "standing"), [("dismissed", "shortlisted", "shortlisted"), ("ordered", "shortlisted", "ordered")]
)
def test_where_marks_meet_the_furthest_along_stands(frontlist, catalogue, desk, one, other, standing):
    stock(frontlist, "press", "Night Birds")
    older, younger = stock(frontlist, "shop", "Owls").values()
    desk.marks.put([older], one)
    desk.marks.put([younger], other)
    catalogue.corrections.join(older, younger)
    assert states(desk, older) == [standing]
    assert [state for state in (one, other) if desk.marks.books(state)] == [standing]
    desk.marks.put([younger], None)  # from a page that is older than the merge
    assert states(desk, older) == [None]


def test_a_split_does_not_order_a_book_twice(frontlist, catalogue, desk):
    stock(frontlist, "press", OWLS)
    (book,) = stock(frontlist, "shop", OWLS).values()
    desk.marks.put([book], "shortlisted")
    catalogue.corrections.split(book, ["shop"])
    assert [line.book.id for line in desk.marks.shortlist()] == [book]


def test_hiding_takes_every_format_unless_one_is_wanted(frontlist, desk):
    ids = stock(frontlist, "press", OWLS | {"isbn": isbn(1)}, OWLS | {"isbn": isbn(2)}, "Moths")
    desk.marks.put([ids[isbn(1)]], "dismissed")
    assert desk.hidden_books(("dismissed",)) == {ids[isbn(1)], ids[isbn(2)]}
    desk.marks.put([ids[isbn(2)]], "shortlisted")
    assert desk.hidden_books(("dismissed",)) == set()


@pytest.mark.parametrize("name", ["order.csv", "order.xlsx"])
def test_the_order_is_dated_and_has_a_total_for_each_currency(frontlist, tmp_path, name):
    stock(frontlist, "shop", {"title": "=1+1", "isbn": isbn(1), "price": "£10.10"})
    books = {"title": "=1+1", "isbn": isbn(1), "price": "£12"}, {"title": "算法", "price": "59.00元"}, "Free"
    ids = stock(frontlist, "press", *books)
    frontlist("shortlist", "add", ids["=1+1"], "--copies", 3, "--note", "@fund")
    frontlist("shortlist", "add", ids["算法"], ids["Free"])
    assert "Total: 59.00 CNY + 30.30 GBP, and 1 book with no price" in frontlist("shortlist").stdout
    frontlist("shortlist", "-o", tmp_path / name)
    if name.endswith("csv"):
        header, *cells = csv.reader(io.StringIO((tmp_path / name).read_text(encoding="utf-8-sig")))
    else:
        sheet = openpyxl.load_workbook(tmp_path / name).active
        assert not [cell for row in sheet for cell in row if cell.data_type == "f"]
        header, *cells = sheet.values
    rows = [dict(zip(header, row, strict=True)) for row in cells]
    first = rows[0]
    assert (first["Order date"], first["ISBN"]) == (datetime.now().astimezone().date().isoformat(), isbn(1))
    assert (first["Title"], first["Site"]) == ("'=1+1" if name.endswith("csv") else "=1+1", "shop")
    assert [(row["Currency"], float(row["Total"])) for row in rows[3:]] == [("CNY", 59), ("GBP", 30.3)]


def test_a_mistake_changes_nothing(frontlist, desk):
    (book,) = stock(frontlist, "press", "Owls").values()
    assert "no book 99" in frontlist("shortlist", "add", book, 99, status=2).stderr
    assert "from 1 to 9,999" in frontlist("shortlist", "add", book, "--copies", 0, status=2).stderr
    assert "too long" in frontlist("shortlist", "add", book, "--note", "x" * 1001, status=2).stderr
    assert desk.marks.shortlist() == []
