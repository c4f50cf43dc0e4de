"""What reads outside text never crashes on it: it gives a result, or one of our own errors."""

import json
import random
from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from mediator.merge.profiles import profile_of
from mediator.selection.holdings_file import read_holdings
from wrappers.config.advice import advice
from wrappers.config.document import CONFIG_XSD
from wrappers.config.platforms import SHIPPED_CONFIGS
from wrappers.config.reader import parse_config
from wrappers.config.writer import config_xml
from wrappers.errors import ConfigError, InputError
from wrappers.imports.catalogue_file import CatalogueFile
from wrappers.parsing import ListingParser
from wrappers.schema.fields import FIELDS
from wrappers.schema.json_form import listing_to_json
from wrappers.schema.types import Conventions
from wrappers.schema.xml import BOOKS_XSD, listing_element, write_books

PIECES = [
    *("0", "1", "13", "31", "2025", "0000", "9" * 30, "9" * 4400, "²", "٣", "①", "十", "〇", "1e999", "0806513284"),
    *(" ", ",", ".", "-", "/", ":", "(", ")", "（", "[", "]", "\n", "\0", "\ud800", "\uffff", "İ", "ß", "&", "'"),
    *(
        "年",
        "月",
        "日",
        "第",
        "版",
        "卷",
        "著",
        "译",
        "元",
        "折",
        "万",
        "令和",
        "民国",
        "页",
        "$",
        "£",
        "EUR",
        "T",
        "Z",
        "+",
    ),
    *("May", "Spring", "Q1", "th", "ed.", "Vol.", "by", "and", "Jr.", "xii", "pp", "ISBN", "http://", "Ann", "free"),
]
ODD_SETTINGS = [
    *("", " ", "0", "-1", "1.5", "1e999", "NaN", "INF", "9" * 30, "9" * 5000, "²", "true", "书", "{", "{x}", "{env:}"),
    *("(" * 3000, "(" * 400 + "a" + ")" * 400, "[" * 3000, "a{2,1}", "(?P<1>a)", "(?au)", r"\N{x}", "(?V0)(?V1)", "\\"),
    *("a:b", "a|b", ":nth-child(", "::text", "$x", "//", "f(1)", "a[::0]", "`{`", "http://", "http://[", "http://a:x/"),
    *("http://\u00ad/", "rot13", "* * * * * *", "*/0 * * * *", "0 0 31 2 *", "9999w", "0.00000001s", "../x", "shopify"),
]
BOOKS_SCHEMA = etree.XMLSchema(file=BOOKS_XSD)

texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=7).map("".join)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(texts, texts, st.sampled_from([None, True, False]), st.sampled_from([None, "zh", "de"]))
def test_any_text_in_any_field_gives_a_listing_that_can_be_exported(one, other, day_first, language):
    record = {name: [one, other] for name in (*FIELDS, "currency", other)} | {"title": [f"A {one}"]}
    parser = ListingParser(Conventions(language=language, day_first=day_first))
    parser.observe([record])
    (listing,) = parser.parse(record, "press")
    assert profile_of(listing).title
    assert json.dumps(listing_to_json(listing), ensure_ascii=False).encode()
    BOOKS_SCHEMA.assertValid(etree.fromstring(b"".join(write_books([listing_element(listing)]))))


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # of an old spelling in JMESPath
def test_any_slip_in_a_config_is_explained_or_else_survives_being_written():
    chance, xsd = random.Random(1), etree.parse(CONFIG_XSD)
    tags, names = (sorted({n.get("name", "x") for n in xsd.iter(f"{{*}}{kind}")}) for kind in ("element", "attribute"))
    originals, outcomes = [path.read_bytes() for path in sorted(SHIPPED_CONFIGS.glob("*.xml"))], set()
    for _ in range(1500):
        root = etree.fromstring(chance.choice(originals))
        element, value = chance.choice(list(root.iter("*"))), chance.choice(ODD_SETTINGS)
        match chance.randrange(6):
            case 0:
                element.text = value
            case 1:
                etree.SubElement(chance.choice([root, element]), chance.choice(tags)).text = value
            case 2:
                element.set(chance.choice(names), value)
            case _:
                element.set(chance.choice(element.keys() or ["regex"]), value)
        try:
            config = parse_config(etree.tostring(root), "press")
        except ConfigError as error:
            outcomes.add("refused" if ", line " in error.where else str(error))
        else:
            outcomes.add("read")
            advice(config)
            assert parse_config(config_xml(config), "press") == config, etree.tostring(element)[:300]
    assert outcomes == {"read", "refused"}


def workbook():
    with xlsxwriter.Workbook(file := BytesIO()) as book:
        book.set_properties({"created": datetime(2025, 1, 1, tzinfo=UTC)})
        book.add_worksheet().write_column(0, 0, ["Title", "Tides"])
    return file.getvalue()


SOUND_FILES = {
    "csv": 'title,isbn,price\n"Tides, 潮",0806513284,9.50\n'.encode(),
    "xlsx": workbook(),
    "jsonl": b'{"title": "Tides", "listings": [{"title": "A", "extras": [{"name": "a", "value": [1.5]}]}]}\n',
    "xml": b'<?xml version="1.0" encoding="utf-8"?><books><listing source="a"><title>Tides</title></listing></books>',
    "onix": b"<ONIXMessage><Product><DistinctiveTitle>Tides &amp; co</DistinctiveTitle></Product></ONIXMessage>",
    "marcxml": b'<record><datafield tag="245"><subfield code="a">Tides</subfield></datafield></record>',
    "marc": b"00048nam a2200037   4500245001000000\x1e10\x1faTides\x1e\x1d",
}


@pytest.mark.filterwarnings("ignore::pymarc.exceptions.BadSubfieldCodeWarning")
@pytest.mark.parametrize("kind", SOUND_FILES)
def test_a_damaged_file_is_read_or_refused(tmp_path, kind):
    chance, path = random.Random(1), tmp_path / "file"
    path.write_bytes(SOUND_FILES[kind])
    assert next(read_holdings(path)).title
    for _ in range(200):
        damaged = bytearray(SOUND_FILES[kind])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.choice([0, 1, 1, 1, 5])] = chance.choice([chance.randbytes(1), b"0", b'"', b""])
        path.write_bytes(damaged)
        with suppress(InputError):
            list(CatalogueFile(path).rows())
        with suppress(InputError):
            list(read_holdings(path))
