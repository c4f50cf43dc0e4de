import json
import os
import subprocess
from decimal import Decimal

import pytest

from mediator.export.files import replacing
from tests.support.product import Product

ROLES = {"Ann Reed": "author", "J. R. Stone Jr.": "author", "王小禾": "translator", "Cy Moss": "narrator"}
LISTINGS = [
    {
        "source": "press",
        "id": "007",
        "title": "=1+1",
        "subtitle": 'Say "hi", then; go',
        "contributors": [{"name": name, "role": role} for name, role in ROLES.items()],
        "publisher": "Gull & Sons",
        "published": "2025-10",
        "isbn": "9780806513287",
        "pages": 1310,
        "format": "hardback",
        "edition": "2",
        "series": "@Sea",
        "subject": ["History", "Land; sea", "海洋"],
        "language": "en",
        "description": "-One\nTwo",
        "cover": "https://a.example/c.jpg",
        "link": "https://a.example/1?a=1&b=2",
        "price": "£1,012.90",
        "list_price": "$20",
        "availability": "In stock",
        "Fund": ["A", "B"],
    },
    {"source": "shop", "title": "=1+1", "isbn": "9780806513287", "price": "1.250 KWD", "rating": "4"},
    {"source": "书店", "title": "数据结构与算法", "author": "朱镕基 著", "published": "2024", "list_price": "59.00元"},
    {"source": "shop", "title": "'68", "subtitle": "#N/A", "series": '="x"', "price": "Free", "pages": "3 volumes"},
    {"source": "shop", "title": "Python 1984", "published": "2025-01-02", "price": "12.5"},
]
OFFER = ("source", "id", "link", "availability", "extras", "unparsed")


@pytest.fixture
def stocked(frontlist, tmp_path):
    (tmp_path / "stock.jsonl").write_text("\n".join(map(json.dumps, LISTINGS)))
    frontlist("import", tmp_path / "stock.jsonl")
    return frontlist


def books_and_offers(product):
    def offer(listing):
        prices = (listing["price"], listing["list_price"])
        return [listing[key] for key in OFFER] + [p and (Decimal(p["amount"]), p["currency"]) for p in prices]

    books = [book | dict.fromkeys(("id", "work", "first_seen")) for book in product.books()]
    for book in books:
        book["contributors"].sort(key=lambda person: person["role"])  # each role has its own column
        book["listings"] = sorted(map(offer, book["listings"]))
    return {book["title"]: book for book in books}


@pytest.mark.parametrize("extension", ["csv", "xlsx", "xml", "jsonl"])
def test_an_export_imports_again_with_nothing_lost(stocked, tmp_path, extension):
    path, other = tmp_path / f"books.{extension}", Product(tmp_path / "other")
    assert stocked("export", "-o", path).stderr == f"Wrote 4 books to {path}.\n"
    other("import", path)
    assert books_and_offers(other) == books_and_offers(stocked)
    assert "0 new" in stocked("import", path).stdout


def test_an_extra_is_not_taken_for_the_field_of_a_like_name(frontlist, tmp_path):
    listing = '<listing source="a"><title>Tides</title><extra name="imprint">Tern</extra></listing>'
    (tmp_path / "a.xml").write_text(f"<books>{listing}</books>")
    frontlist("import", tmp_path / "a.xml")
    frontlist("export", "-o", tmp_path / "a.csv")
    (other := Product(tmp_path / "other"))("import", tmp_path / "a.csv")
    assert other.books()[0]["listings"][0]["extras"] == [{"name": "extra imprint", "value": "Tern"}]


def test_the_extension_gives_the_format_unless_the_option_does(stocked, tmp_path):
    for name, options, start in (
        ("a.RIS", (), b"TY"),
        ("a.txt", (), b"Python"),
        ("a.dat", ("--format", "xlsx"), b"PK"),
    ):
        assert stocked("search", "python", "-o", tmp_path / name, *options).stdout == ""
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "names no format" in stocked("export", "-o", tmp_path / "a.xls", status=2).stderr
    assert "cannot be written" in stocked("export", "-o", tmp_path / "absent" / "a.csv", status=2).stderr
    assert stocked("export", "-o", "-").stdout.startswith("<?xml")


def test_an_excluded_word_is_not_taken_for_the_output_option(stocked):
    assert len(stocked.lines("export", "-python")) == len(stocked.lines("search", "-oxford", "-python")) == 3


def test_a_failed_export_leaves_the_earlier_file(tmp_path):
    (path := tmp_path / "books.csv").write_text("earlier")
    with pytest.raises(KeyboardInterrupt), replacing(path):
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.skipif(os.name == "nt", reason="it has no pseudo-terminals")
def test_binary_formats_go_to_a_pipe_but_not_to_a_terminal(stocked):
    assert stocked("export", "--format", "marc").stdout_bytes.count(b"\x1d") == 4
    screen, terminal = os.openpty()
    with open(screen), open(terminal):  # noqa: PTH123
        refused = subprocess.run([*stocked.command, "export", "--format=xlsx"], stdout=terminal, stderr=subprocess.PIPE)
    assert (refused.returncode, b"Add -o books.xlsx" in refused.stderr) == (2, True)
