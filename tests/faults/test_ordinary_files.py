"""Files as people leave them."""

import zipfile

import pytest
import xlsxwriter

from wrappers.config.reader import parse_config
from wrappers.errors import ConfigError


@pytest.fixture
def take(frontlist, tmp_path):
    def run(text):
        (tmp_path / "books").write_text(text, encoding="utf-8")
        return frontlist("import", tmp_path / "books").stderr

    return run


@pytest.mark.parametrize("row", ["Total,0806513284,,", "Total,,2025-03-14,", "Total,,,Paperback"])
def test_a_book_may_be_called_total(frontlist, take, row):
    warnings = take(f"title,isbn,published,format\n{row}\nTotal:,1,2025,1\n")
    assert frontlist.titles() == ["Total"]
    assert "line 3: left out: “Total:” is taken for a row of totals" in warnings


def test_the_fence_around_a_pasted_table_is_no_book(frontlist, take):
    take("```csv\ntitle,author\nTides,Ann Reed\n```\n")
    assert frontlist.titles() == ["Tides"]


def test_a_json_price_may_have_an_exponent(frontlist, take):
    take('{"title": "Tides", "price": 1.2345e3, "currency": "JPY"}')
    assert frontlist.books()[0]["listings"][0]["price"]["amount"] == "1234.5"


@pytest.mark.parametrize("command", ["import", "holdings add"])
def test_a_stray_cell_far_from_the_table_is_named_and_the_sheet_not_loaded(frontlist, tmp_path, command):
    def saved(write):
        with xlsxwriter.Workbook(tmp_path / "books.xlsx") as workbook:
            (sheet := workbook.add_worksheet()).write_column(0, 0, ["Title", "Tides"])
            write(workbook, sheet)
        return tmp_path / "books.xlsx"

    stray = saved(lambda _, sheet: sheet.write("ZZ9000", "x"))
    assert "row 9,000 and column 702" in frontlist(*command.split(), stray, status=2).stderr
    coloured = saved(
        lambda workbook, sheet: sheet.write_blank("ZZ9000", None, workbook.add_format({"bg_color": "red"}))
    )
    assert frontlist(*command.split(), coloured).stdout.startswith("1 ")


def test_a_small_workbook_that_shares_a_long_text_among_many_cells_is_refused(frontlist, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "books.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Title", *["x" * 30_000] * 17_000])
    assert "unpacks to more than" in frontlist("import", tmp_path / "books.xlsx", status=2).stderr


@pytest.mark.parametrize(
    ("last_rows", "words"),
    [
        ([(1_048_000, 16_384, "")], "1 listing"),
        ([(9_000, 1, ""), (1, 700, "x")], "nearly empty"),
        ([(17_000, 1, "x" * 30_000)], "unpacks to more than"),
    ],
)
def test_the_repeats_in_an_ods_file_are_counted_first(frontlist, tmp_path, last_rows, words):
    def row(down, across, text):
        value = f'office:value-type="string" office:string-value="{text}"' if text else ""
        cell = f'<table:table-cell table:number-columns-repeated="{across}" {value}/>'
        return f'<table:table-row table:number-rows-repeated="{down}">{cell}</table:table-row>'

    rows = "".join(row(*each) for each in [(1, 1, "Title"), (1, 1, "Tides"), *last_rows])
    with zipfile.ZipFile(tmp_path / "books.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<content><table:table table:name="List">{rows}</table:table></content>')
    assert words in frontlist("import", tmp_path / "books.ods", status=0 if "listing" in words else 2).output


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("<url>http://a.example/?a&b</url>\n<regex><td>(?<title>.+)</td></regex>", "&amp;"),
        ('<regex fields="title"><b>(.+)</b></regex>', "CDATA"),
        ('<regex fields="title"><td>(.+)\n</regex>\n', "CDATA"),
    ],
)
def test_a_bare_sign_in_a_config_gets_its_own_line_and_fix(lines, words):
    with pytest.raises(ConfigError, match=f"line 2: .*{words}"):
        parse_config(f"<config>\r\n{lines}</config>".encode("utf-8-sig"), "press")


def test_a_config_may_do_without_what_its_platform_has():
    text = '<config extends="crossref" without="{}"><set name="member">1</set></config>'
    whole, part = (parse_config(text.format(names).encode(), "press") for names in ("", "search, endPage"))
    assert (bool(whole.search), whole.books.paging.last) == (True, 10)
    assert (part.search, part.books.paging.last) == (None, None)
    with pytest.raises(ConfigError, match=r"no <serch>.*search"):
        parse_config(text.format("serch").encode(), "press")
