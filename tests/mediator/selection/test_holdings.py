import io

import openpyxl
import pytest
from pymarc import Field, Indicators, Record, Subfield, record_to_xml

from mediator.selection import holdings
from mediator.selection.held import Held
from mediator.selection.holdings_file import read_holdings
from mediator.store import books
from tests.support.stock import isbn, stock

ONE, TWO = "9780806513287", "9782253002697"
OWLS = {"title": "Owls at Dusk", "author": "Ann Vole"}


def iso_2709(fields, encoding="utf-8", status=b"n"):
    """Each field is a tag and its subfields, as in `245 $aTitle`."""
    bodies = [f"  {field[4:]}\x1e".replace("$", "\x1f").encode(encoding) for field in fields]
    directory, offset = b"", 0
    for field, body in zip(fields, bodies, strict=True):
        directory += b"%s%04d%05d" % (field[:3].encode(), len(body), offset)
        offset += len(body)
    base = 24 + len(directory) + 1
    return b"%05d%sam0 22%05d   450 %s\x1e%s\x1d" % (base + offset + 1, status, base, directory, b"".join(bodies))


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def marcxml(*numbers):
    records = (Record(fields=[Field("020", Indicators(" ", " "), [Subfield("a", it)])]) for it in numbers)
    return b"<?xml version='1.0'?><collection>%s</collection>" % b"".join(
        record_to_xml(it, True, True) for it in records
    )


@pytest.fixture
def read(tmp_path):
    def run(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_holdings(tmp_path / "file"))

    return run


@pytest.fixture
def hold(frontlist, tmp_path):
    def run(text, *options, status=0):
        (tmp_path / "ours.csv").write_text(text, encoding="utf-8")
        return frontlist("holdings", "add", tmp_path / "ours.csv", *options, status=status)

    return run


def ownership(catalogue):
    every = list(books.every_book(catalogue._db))
    found = catalogue.desk.holdings.ownership([it for it in every if it.work == book.work] for book in every)
    return [found.get(book.id) for book in every]


@pytest.mark.parametrize(
    "content",
    [
        f"{ONE}\n{TWO}",
        "Our books\r\n\r\n0-8065-1328-4\r\nISBN 978 2 253 00269 7\r\n",
        f"806513284, {TWO}",
        f"\ufeff{ONE}\n{TWO}\n".encode("utf-16-le"),
        f"Stock list\n\nisbn;Shelf\n{ONE};A\n;\n{TWO};B\n",
        f'Title,ISBN/ISSN\nA,"{ONE} (hbk); {TWO} (pbk)"\n',
        f"题名,标准号\n甲,{ONE}\n乙,{TWO}\n".encode("gbk"),
        f"{ONE},Owls\n{TWO},Moths\n",
        workbook(["Holdings"], [], ["书名", "ISBN"], ["甲", int(ONE)], ["乙", "2253002690"]),
        workbook([int(ONE)], [int(TWO)]),
        iso_2709(["020 $a0806513284 (pbk.)"]) + b"\r\n" + iso_2709([f"020 $a{TWO}$z{isbn(1)}"]) + b"\r\n\x1a",
        marcxml(ONE, TWO),
    ],
    ids=range(12),
)
def test_every_form_gives_the_same_isbns(read, content):
    assert [number for held in read(content) for number in held.isbns] == [ONE, TWO]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_cnmarc(read, encoding):
    fields = ["010 $a978-0-8065-1328-7$dCNY59.00", "200 $a高等数学$h上册$f朱镕基著", "205 $a2版", "701 $a朱镕基$4著"]
    assert read(iso_2709(fields, encoding)) == [Held((ONE,), "高等数学 (上册)", "朱镕基", "2版")]


def test_marc_21_in_marc_8_whose_010_is_no_isbn(read):
    fields = ["010 $a0806513284", "100 $aG\xe2eron, Ann,", "245 $aOwls :$ba life /$cAnn Geron."]
    assert read(iso_2709(fields, "latin-1")) == [Held((), "Owls: a life", "Géron, Ann")]


def test_a_bad_marc_record_costs_no_other(read):
    good = iso_2709([f"020 $a{ONE}"])
    records = read(good + good[:30] + b"\x1d" + iso_2709([f"020 $a{TWO}"], status=b"d") + good + good[:40])
    assert [isinstance(record, Held) for record in records] == [True, False, False, True, False]


def test_it_says_how_many_records_could_be_used_and_why_not(hold):
    result = hold(f"ISBN,Title\n{ONE},A\n,B\n9.78081E+12,\n9780806513288,\n")
    assert "2 of 4 records could be used: 1 with an ISBN, 1 by title alone" in result.stdout
    assert "line 4: left out: “9.78081E+12”: a spreadsheet rounded" in result.stderr
    assert "line 5" in result.stderr


def test_a_record_that_lost_its_isbn_is_used_by_title_and_reported(hold):
    result = hold("ISBN,Title\n9.78081E+12,Owls\n")
    assert "0 with an ISBN, 1 by title alone" in result.stdout
    assert "a spreadsheet rounded" in result.stderr


def test_a_table_in_gbk_keeps_its_titles(read):
    assert read("书名,作者\n高等数学,朱镕基\n".encode("gbk")) == [Held((), "高等数学", "朱镕基")]


def test_owned_in_another_format_and_possibly(frontlist, catalogue, hold):
    stock(
        frontlist,
        "press",
        OWLS | {"isbn": isbn(1), "format": "hardback"},
        OWLS | {"isbn": isbn(2), "format": "ebook"},
        {"title": "The Moth Year: A Novel", "author": "Bo Lind", "isbn": isbn(3)},
        {"title": "Poems", "author": "Cy Reed", "isbn": isbn(4)},
        {"title": "高等数学（下册）", "author": "王明", "isbn": isbn(5)},
        {"title": "数据结构（第3版）", "author": "李华", "isbn": isbn(6)},
        {"title": "网络", "author": "张伟", "isbn": isbn(7)},
    )
    held = [',MOTH YEAR,"Lind, Bo"', ",Poems,Di Marsh", f"{ONE},Poems,", ",高等数学 上册,王明", ",数据结构(第2版),李华"]
    hold("\n".join(["ISBN,Title,Author", f"{isbn(1)},,", *held, f"{TWO},網絡,张伟 著"]))
    assert ownership(catalogue) == ["owned", "other_format", "possibly", None, None, None, "possibly"]
    assert catalogue.desk.hidden_books(("owned",)) == {1, 2}
    assert catalogue.desk.hidden_books(("possibly",)) == {3, 7}


def test_books_that_come_or_change_later_are_checked(frontlist, desk, hold):
    hold(isbn(1))
    ids = stock(frontlist, "press", "Moths", OWLS)
    assert desk.hidden_books(("owned",)) == set()
    stock(frontlist, "shop", OWLS | {"isbn": isbn(1)})
    assert desk.hidden_books(("owned",)) == {ids["Owls at Dusk"]}


def test_a_file_replaces_its_namesake_and_adds_to_others(frontlist, desk, hold):
    stock(frontlist, "press", *({"title": f"Book {number}", "isbn": isbn(number)} for number in (1, 2, 3)))
    hold(isbn(1))
    hold(isbn(2))
    hold(isbn(3), "--name", "branch")
    assert desk.hidden_books(("owned",)) == {2, 3}
    frontlist("holdings", "remove", "ours.csv")
    assert desk.hidden_books(("owned",)) == {3}
    frontlist("holdings", "remove", "branch")
    assert (desk.hidden_books(("owned",)), desk.hideable()) == (set(), [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("Owls\nMoths", "no record in it can be used"),
        (marcxml(TWO).decode()[:-5], "not sound MARCXML"),
        (f"{TWO}\n" * 4, "over 3 records"),
    ],
    ids=range(4),
)
def test_a_bad_file_leaves_the_old_holdings(frontlist, desk, hold, monkeypatch, text, cause):
    monkeypatch.setattr(holdings, "MOST_RECORDS", 3)
    stock(frontlist, "press", {"title": "A", "isbn": ONE}, {"title": "B", "isbn": TWO})
    hold(ONE)
    assert cause in hold(text, status=2).stderr
    assert desk.hidden_books(("owned",)) == {1}
