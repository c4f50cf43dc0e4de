import tracemalloc
from io import BytesIO

import pytest

from tests.wrappers.described.reading import books, books_of, read
from wrappers.errors import ExtractError, InputError
from wrappers.extract.described.onix import read_onix

ISBN = "9780306406157"
IDENTIFIER = f"<ProductIdentifier><ProductIDType>15</ProductIDType><IDValue>{ISBN}</IDValue></ProductIdentifier>"


def product(inner="", title="Tides"):
    return f"<Product><Title><TitleType>01</TitleType><TitleText>{title}</TitleText></Title>{inner}</Product>\n"


def message(body, prolog=""):
    return f"{prolog}<ONIXMessage>\n{body}</ONIXMessage>"


def titles(text):
    return [(line, record["title"][0]) for line, record in read_onix(BytesIO(text.encode()))]


@pytest.mark.parametrize(
    ("name", "count"),
    [("bookwise-2008-onix2", 346), ("ivp-onix2-short-tags", 1), ("macmillan-au-onix3", 21)],
)
def test_real_files_give_their_books(corpus, name, count):
    found = books_of(corpus / "formats" / "onix" / f"{name}.xml")
    assert len(found) == count
    assert all(book.id and book.isbn and book.published and book.publisher and book.price for book in found)
    assert not any(book.unparsed for book in found)


def test_a_real_product_in_release_3_short_tags(corpus):
    book = books_of(corpus / "formats" / "onix" / "mit-press-onix3-short-tags.xml")[0]
    assert (book.isbn, book.format, book.published, book.pages) == ("9780262343664", "ebook", "2017-10-06", 192)
    assert [person.role for person in book.contributors] == ["author", "contributor"]
    assert (book.price.currency, book.language) == ("USD", "en")
    assert "<" not in book.description


@pytest.mark.parametrize(
    "prolog",
    [
        "",
        '\ufeff<?xml version="1.0" encoding="UTF-16"?>',
        '<?xml version="1.0" encoding="gb2312"?><!DOCTYPE ONIXMessage SYSTEM "absent.dtd">',
    ],
)
def test_entities_and_utf_8_whatever_is_declared(prolog):
    assert titles(message(product(title="Caf&eacute;\x0b镕 &amp; co"), prolog)) == [(2, "Café 镕 & co")]


def test_neither_dtd_nor_external_entity_is_loaded(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    (dtd := tmp_path / "onix.dtd").write_text('<!ENTITY y "hidden">')
    prolog = f'<!DOCTYPE ONIXMessage SYSTEM "{dtd.as_uri()}" [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    assert titles(message(product(title="Tides&x; &y;"), prolog)) == [(2, "Tides &y;")]


def test_lines_are_exact_in_a_long_file():
    assert titles(message("\n" * 70_000 + product(), '\n\n<?xml version="1.0"?>')) == [(70_004, "Tides")]


@pytest.mark.parametrize("fault", ["<Product></Title>", "<Product>", "<Product>" + "<a>" * 200])
def test_a_fault_is_reported_after_the_products_before_it(fault):
    records = read_onix(BytesIO(f"<ONIXMessage>\n{product()}{fault}".encode()))
    assert next(records)[0] == 2
    with pytest.raises(InputError, match=r"^line 3: "):
        next(records)


def test_other_xml_is_refused():
    with pytest.raises(InputError, match="does not start an ONIX message"):
        titles("<books/>")


def test_a_fetched_message_that_is_cut_short_names_its_address():
    with pytest.raises(ExtractError, match=r"press.example/page, line 1: .*ends too early"):
        read("<ONIXMessage><Product>")


def test_memory_does_not_grow_with_the_file():
    stream = BytesIO(message(product(f"<Annotation>{'word ' * 1000}</Annotation>") * 1000).encode())
    tracemalloc.start()
    count = sum(1 for _ in read_onix(stream))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < 1_500_000


def test_a_related_product_lends_nothing():
    [book] = books(message(product(f"<RelatedProduct>{IDENTIFIER}<ProductForm>BB</ProductForm></RelatedProduct>")))
    assert (book.isbn, book.format) == (None, None)


def test_deletions_are_skipped_and_other_goods_are_named():
    body = product("<NotificationType>05</NotificationType>") + product("<ProductForm>PC</ProductForm>")
    assert [book.format for book in books(message(body))] == ["calendar"]


def test_the_retail_price_in_the_usual_currency_wins():
    prices = """<price><x462>05</x462><j151>6</j151></price><price><j151>15</j151><j152>USD</j152></price>
        <price><j261>06</j261><j151>90</j151></price><price><x462>02</x462><j151>12</j151></price>"""
    [book] = books(message(f"<header><m186>GBP</m186></header>{product(f'<supplydetail>{prices}</supplydetail>')}"))
    assert (book.price.amount, book.price.currency) == (12, "GBP")


@pytest.mark.parametrize(("spelling", "published"), [("01", "2025-03"), ("02", "2025")])
def test_a_week_is_no_month(spelling, published):
    date = f'<publishingdate><x448>01</x448><b306 dateformat="{spelling}">202503</b306></publishingdate>'
    assert books(message(product(date)))[0].published == published


@pytest.mark.parametrize(
    ("name", "people"),
    [
        ("<b037>Reed, A &amp; Stone, B</b037>", ["A Reed", "B Stone"]),
        ("<b047>Reed, Stone &amp; Sons Ltd</b047>", ["Reed, Stone & Sons Ltd"]),
        ("<b039>Ann</b039><b247>van</b247><b040>Reed</b040>", ["Ann van Reed"]),
        ("<b036>-</b036>", []),
    ],
)
def test_contributors_names(name, people):
    [book] = books(message(product(f"<contributor><b035>A01</b035>{name}</contributor>")))
    assert [person.name for person in book.contributors] == people
