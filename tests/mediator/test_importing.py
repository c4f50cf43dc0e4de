import json
from datetime import date

import pytest
import xlsxwriter

from mediator.catalogue import Catalogue

CLEAN = (
    "title,author,isbn,published,price\n"
    "数据结构与算法分析,朱镕川 著,9780806513287,2025-03-14,59.00元\n"
    '"潮汐, 与月亮的故事",林小满 著,9782253002697,2025-02-01,39.50元\n'
)
EXPECTED = [
    ("数据结构与算法分析", "朱镕川", "9780806513287", "2025-03-14", 59, "CNY"),
    ("潮汐, 与月亮的故事", "林小满", "9782253002697", "2025-02-01", 39.5, "CNY"),
]


def facts(frontlist):
    def of(book):
        (listing,) = book["listings"]
        price = listing["price"] or listing["list_price"]
        author = book["contributors"][0]["name"]
        return listing["title"], author, book["isbn"], book["published"], float(price["amount"]), price["currency"]

    return sorted(map(of, frontlist.books()), key=lambda book: book[2])


@pytest.fixture
def take(frontlist, tmp_path):
    def run(content, *options, name="books.csv", status=0):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return frontlist("import", tmp_path / name, *options, status=status)

    return run


def separated(separator):
    return CLEAN.replace(", ", "\0").replace(",", separator).replace("\0", ", ")


SAVED_AS = {
    "clean": CLEAN,
    "excel utf-8": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "gbk": CLEAN.encode("gbk"),
    "unicode text": separated("\t").replace('"', "").encode("utf-16"),
    "semicolons": "sep=;\n" + separated(";"),
    "title and gaps": "Spring list,,\n\n,,,,\n" + CLEAN.replace("\n", "\n\n"),
    "chinese header": CLEAN.replace(
        "title,author,isbn,published,price", "书 名,作者,ISBN号,出版日期,定价（元）"
    ).replace("0元", "0"),
    "loud header": CLEAN.replace("title,author,isbn,published", " TITLE ,Author(s),ISBN-13,Pub. Date"),
    "day first": CLEAN.replace("2025-03-14", "14/03/2025").replace("2025-02-01", "01/02/2025"),
    "month first": CLEAN.replace("2025-03-14", "3/14/2025").replace("2025-02-01", "2/1/2025"),
    "isbns as numbers": CLEAN.replace("9780806513287", "806513284").replace("9782253002697", "'9782253002697"),
    "number formats": CLEAN.replace("9780806513287,2025-03-14", '"9,780,806,513,287",45730'),
    "header again, and a total": CLEAN + CLEAN.splitlines()[0] + "\n合计,,,,98.50\n",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_gives_the_same_books_however_it_was_saved(frontlist, take, way):
    take(SAVED_AS[way])
    assert facts(frontlist) == EXPECTED


def test_a_workbook_with_numbers_and_dates(frontlist, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "books.xlsx", {"default_date_format": "d/m/yy"}) as workbook:
        workbook.add_worksheet("Notes").write(0, 0, "Prices exclude postage")
        sheet = workbook.add_worksheet("List")
        sheet.write(1, 1, "Spring list")
        sheet.write_row(3, 1, ["Title", "Author", "ISBN", "Published", "Price (CNY)"])
        for row, (title, author, isbn, day, price, _) in enumerate(EXPECTED, 4):
            sheet.write_row(row, 1, [title, author, int(isbn), date.fromisoformat(day), price])
        sheet.write(7, 2, "Nobody")
    errors = frontlist("import", tmp_path / "books.xlsx").stderr
    assert facts(frontlist) == EXPECTED
    assert "sheet “List”, row 8: left out" in errors
    assert "sheet “Notes”" in errors


@pytest.mark.parametrize("form", ["xml", "jsonl"])
def test_an_export_imports_into_another_home_without_loss(frontlist, take, tmp_path, form):
    take(CLEAN.replace("price", "price,shelf").replace("元", "元,A1") + "Odd,,12345\n")
    other = type(frontlist)(tmp_path / "other")
    (tmp_path / "export").write_bytes(frontlist("export", "--format", form).stdout_bytes)
    other("import", tmp_path / "export")
    theirs, ours = ({book["title"]: book["listings"] for book in home.books()} for home in (other, frontlist))
    assert theirs == ours


def test_bad_rows_are_listed_by_line_and_the_rest_load(frontlist, take):
    errors = take('title,author\nA,Ann\n,Bo\n"Open,Cy\nD,Di,extra\n"Two\nlines",Ed\n"So" it goes,Flo\n').stderr
    assert frontlist.titles() == ['"So" it goes', "A", "Two lines"]
    assert all(
        words in errors for words in ("line 3: left out: it has no title", "line 4: left out: a quote", "line 5:")
    )


def test_json_lines_name_their_own_sources(frontlist, take):
    rows = [{"source": "one", "Title": "A", "isbn": 9780806513287}, {"title": "A", "isbn": "0806513284"}]
    errors = take("\n".join([*map(json.dumps, rows), "", "{broken", "7"]), "--source", "two", name="b.jsonl").stderr
    assert sorted(listing["source"] for listing in frontlist.books()[0]["listings"]) == ["one", "two"]
    assert all(f"line {number}: left out" in errors for number in (4, 5))


def test_an_isbn_that_a_spreadsheet_rounded_is_reported_and_the_book_kept(frontlist, take):
    assert "line 2" in take("title,isbn\nA,9.78081E+12\n").stderr
    assert frontlist.books()[0]["isbn"] is None


def test_a_formula_error_is_no_price(frontlist, take):
    take("title,price\nA,#DIV/0!\n")
    assert frontlist.books()[0]["listings"][0]["price"] is None


def test_ambiguous_dates_are_not_guessed(frontlist, take):
    assert "--dates day-first" in take("title,date\nA,01/02/2025\n").stderr
    assert frontlist.books()[0]["published"] == "2025"
    take("title,date\nA,01/02/2025\n", "--dates", "day-first")
    assert [book["published"] for book in frontlist.books()] == ["2025-02-01"]


def test_importing_again_updates_and_what_it_adds_is_new(frontlist, take):
    take("title,price\nA,£1\n")
    assert "0 new, 0 changed" in take("title,price\nA,£1\n").stdout
    assert "1 new, 1 changed" in take("title,price\nA,£2\nB,£3\n").stdout
    with Catalogue(frontlist.home) as catalogue:
        assert [catalogue.book(int(book["id"])).new_on is not None for book in frontlist.books()] == [False, True]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"a,b\n1,2\n", "column for the title"),
        (b"title,author\n", "no books"),
        (b"PK\x03\x04junk", "not a readable spreadsheet"),
        (b"<html><body>", "site config"),
        (b"<books><listing>", "malformed"),
        (b'[{"title": ', "not JSON"),
        (bytes(range(256)), "column for the title"),
    ],
)
def test_a_file_that_is_no_catalogue_is_refused_with_the_cause(take, content, words):
    error = take(content, status=2).stderr
    assert "books.csv" in error
    assert words in error


def test_a_file_past_the_limit_is_refused_unread(frontlist, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(500_000_001)
    assert "larger than 500 MB" in frontlist("import", tmp_path / "huge.csv", status=2).stderr


def test_a_real_onix_file(frontlist, corpus):
    assert "346 listings" in frontlist("import", corpus / "formats/onix/bookwise-2008-onix2.xml").stdout
