"""Each format is read back by something other than what wrote it."""

import csv
import io
import tracemalloc
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import openpyxl
import pytest
import rispy
from lxml import etree

from mediator.book import Book
from mediator.export import tables
from mediator.export.formats import FORMATS
from mediator.export.headings import surname_first
from wrappers.schema.types import Contributor, Listing, Price
from wrappers.schema.xml import BOOKS_XSD

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "{=1+1}", " =1", '=HYPERLINK("https://a.example")']
OFFER = Listing(title="Tides", source="press", link="https://a.example/1", price=Price(Decimal("12.90"), "GBP"))
BARE = Book(id=8, work=8, title="数据结构", first_seen=datetime(2025, 3, 4, tzinfo=UTC), listings=(OFFER,))
FULL = replace(
    BARE,
    id=7,
    title="The Tides",
    subtitle="A History",
    contributors=(
        Contributor("Ursula K. Le Guin"),
        Contributor("Harbour Society"),
        Contributor("王小禾", "translator"),
        Contributor("Bob Stone", "editor"),
        Contributor("Cy Moss", "illustrator"),
    ),
    publisher="Gull Press",
    published="2025-03",
    isbn="9780806513287",
    pages=310,
    format="ebook",
    edition="2nd",
    series="Seas",
    subjects=("History", "海洋"),
    language="en",
    description="One.\nER  - \nTY  - JOUR",
    listings=(OFFER, replace(OFFER, source="shop", link="https://b.example/1", price=Price(Decimal(59), "CNY"))),
)


def written(name, *books):
    return b"".join(FORMATS[name].write(iter(books)))


def csv_rows(chunks):
    data = b"".join(chunks)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def workbook(chunks):
    return openpyxl.load_workbook(io.BytesIO(b"".join(chunks)))


def marc_records(data):
    """ISO 2709, by the lengths and offsets alone: each record's leader, and its fields with `$` before subfields."""
    while data:
        record, data = data[: int(data[:5])], data[int(data[:5]) :]
        base, fields = int(record[12:17]), []
        assert (record[base - 1], record[-1], (base - 25) % 12) == (0x1E, 0x1D, 0)
        for entry in (record[at : at + 12] for at in range(24, base - 1, 12)):
            body = record[base + int(entry[7:]) :][: int(entry[3:7])]
            assert body.index(0x1E) == len(body) - 1
            fields.append(f"{entry[:3].decode()} {body[:-1].decode()}".replace("\x1f", "$"))
        yield record[:24].decode(), fields


def test_csv_has_a_row_for_each_offer():
    header, *rows = csv_rows([written("csv", FULL, BARE)])
    first, second, third = (dict(zip(header, row, strict=True)) for row in rows)
    assert (first["author"], first["translator"]) == ("Ursula K. Le Guin; Harbour Society", "王小禾")
    assert (first["subject"], first["subject (2)"], first["description"]) == ("History", "海洋", FULL.description)
    assert [(row["isbn"], row["price"], row["currency"], row["source"]) for row in (first, second)] == [
        ("9780806513287", "12.90", "GBP", "press"),
        ("9780806513287", "59", "CNY", "shop"),
    ]
    assert third["title"] == "数据结构"


def test_xlsx_has_isbns_as_text_and_amounts_as_numbers():
    header, row, _ = workbook([written("xlsx", FULL)]).active.rows
    cells = {heading.value: cell for heading, cell in zip(header, row, strict=True)}
    assert [cells[name].value for name in ("isbn", "published", "price", "pages")] == [FULL.isbn, "2025-03", 12.9, 310]
    assert cells["isbn"].number_format == "@"


def test_formulas_and_markup_stay_text():
    assert csv_rows(tables.csv_table(FORMULAS, [FORMULAS, [-1, Decimal("-1E+2"), None]])) == [
        *[[text if text[0] == "{" else f"'{text}" for text in FORMULAS]] * 2,
        ["-1", "-100", ""],
    ]
    texts = [*FORMULAS, "<r><t>a</t></r>", "<r></is></c></r>", "https://a.example/", "007"]
    for row in workbook(tables.xlsx_table(texts, [texts])).active.rows:
        assert [(cell.value, cell.data_type, cell.hyperlink) for cell in row] == [(text, "s", None) for text in texts]


def test_rows_beyond_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(tables, "_ROWS_A_SHEET", 3)
    sheets = workbook(tables.xlsx_table(["n"], [[1], [2], [3]]))
    assert [list(sheet.values) for sheet in sheets] == [[("n",), (1,), (2,)], [("n",), (3,)]]


def test_ris():
    full, bare = rispy.loads(written("ris", FULL, BARE).decode())
    assert full == {
        "type_of_reference": "BOOK",
        "title": "The Tides: A History",
        "authors": ["Le Guin, Ursula K.", "Harbour Society,"],
        "tertiary_authors": ["Stone, Bob"],
        "subsidiary_authors": ["王小禾"],
        "notes": ["Illustrator: Cy Moss", "Format: ebook"],
        "year": "2025",
        "date": "2025/03//",
        "publisher": "Gull Press",
        "issn": FULL.isbn,
        "edition": "2nd",
        "secondary_title": "Seas",
        "start_page": "310",
        "language": "en",
        "abstract": "One. ER - TY - JOUR",
        "keywords": ["History", "海洋"],
        "urls": ["https://a.example/1", "https://b.example/1"],
    }
    assert bare == {"type_of_reference": "BOOK", "title": "数据结构", "urls": ["https://a.example/1"]}


def test_marc():
    (leader, full), (_, bare) = marc_records(written("marc", FULL, replace(BARE, language="zh")))
    assert (leader[5:12], leader[17:]) == ("nam a22", "5c 4500")
    assert full == [
        "001 7",
        "003 Frontlist",
        "008 250304s2025    xx |||||o|||||||| ||eng d",
        "020   $a9780806513287$qebook$cGBP12.90",
        "100 1 $aLe Guin, Ursula K.$eauthor$4aut",
        "245 14$aThe Tides$bA History",
        "250   $a2nd",
        "264  1$bGull Press$c2025",
        "300   $a310 pages",
        "336   $atext$btxt$2rdacontent",
        "337   $acomputer$bc$2rdamedia",
        "338   $aonline resource$bcr$2rdacarrier",
        "490 0 $aSeas",
        "520   $aOne. ER - TY - JOUR",
        "653   $aHistory",
        "653   $a海洋",
        "700 1 $a王小禾$etranslator$4trl",
        "700 1 $aStone, Bob$eeditor$4edt",
        "700 1 $aMoss, Cy$eillustrator$4ill",
        "710 2 $aHarbour Society$eauthor$4aut",
        "856 42$3press$uhttps://a.example/1",
        "856 42$3shop$uhttps://b.example/1",
    ]
    assert {"008 250304nuuuuuuuuxx ||||| |||||||| ||chi d", "245 00$a数据结构"} <= set(bare)
    assert len(full[2]) == len("008 ") + 40


def test_marc_keeps_within_its_lengths_and_says_when_it_had_to():
    wordy = replace(FULL, description="潮" * 5000)
    huge = replace(FULL, title="𠀀" * 9000, subtitle="\x1e\x1d\x1fz" * 9000, description="word " * 40_000)
    (_, whole), (leader, cut) = marc_records(written("marc", wordy, huge))
    assert "".join(field[8:] for field in whole if field.startswith("520")) == wordy.description
    assert (whole[2][-2], cut[2][-2]) == (" ", "s")
    assert 99_000 < int(leader[:5]) <= 99_999
    assert [field.count("$") for field in cut if field[:3] in ("020", "245", "856")] == [3, 2, 2, 2]


@pytest.mark.parametrize(
    ("name", "filed"),
    [
        ("Ludwig van Beethoven", "van Beethoven, Ludwig"),
        ("Van Morrison", "Morrison, Van"),
        ("Ann B. Reed Jr.", "Reed, Ann B., Jr."),
        ("Homer", "Homer"),
        ("山田 太郎", "山田 太郎"),
        ("Gull Press", "Gull Press"),
    ],
)
def test_names_are_filed_by_surname(name, filed):
    assert surname_first(name) == filed


def test_xml_is_valid():
    etree.XMLSchema(file=BOOKS_XSD).assertValid(etree.fromstring(written("xml", FULL, BARE)))


def test_no_books_make_an_empty_file_of_each_kind():
    assert len(csv_rows([written("csv")])) == workbook([written("xlsx")]).active.max_row == 1
    assert len(etree.fromstring(written("xml"))) == 0
    assert written("jsonl") == written("ris") == written("marc") == b""


@pytest.mark.parametrize("name", FORMATS)
def test_memory_does_not_grow_with_the_books(name):
    def peak(count):
        tracemalloc.start()
        for _ in FORMATS[name].write(replace(BARE, description=f"{number} " * 500) for number in range(count)):
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    written(name, BARE)
    assert peak(900) - peak(400) < 500_000  # the further descriptions alone are twice that
