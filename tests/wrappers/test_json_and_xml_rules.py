import json

import pytest

from wrappers.errors import ExtractError

TITLE = '<field name="title" json="title"/>'


def test_json_with_a_byte_order_mark(records):
    assert records(f'<record json="@">{TITLE}</record>', b'\xef\xbb\xbf[{"title":"A"}]') == [{"title": ["A"]}]


def test_an_empty_list_is_not_a_missing_one(harvest):
    rules = f'<record json="items">{TITLE}</record>'
    assert harvest(rules, '{"items": []}').miss is None
    assert 'json="items"' in harvest(rules, '{"books": []}').miss
    with pytest.raises(ExtractError, match="not JSON"):
        harvest(rules, "<h1>Back soon</h1>")


def test_an_object_keyed_by_isbn(records):
    rules = '<record json="entries(list)"><field name="isbn" json="key"/><field name="title" json="value.t"/></record>'
    assert records(rules, '{"list": {"978-1": {"t": "A"}}}') == [{"isbn": ["978-1"], "title": ["A"]}]


def test_json_inside_a_script(records):
    rules = f'<within css="script" regex="window.data = (.*)"/><record json="books">{TITLE}</record>'
    body = '<script>start()</script><script>\nwindow.data = {"books": [{"title": "A;"}]};\nmore()</script>'
    assert records(rules, body) == [{"title": ["A;"]}]


def test_html_inside_json(records):
    rules = '<within json="tbody"/><record css="a.item"><field name="link" xpath="@href"/></record>'
    assert records(rules, json.dumps({"tbody": '<a class="item" href="/1">A</a>'})) == [{"link": ["/1"]}]


def test_markup_in_a_value_is_text_unless_the_rule_says_otherwise(records):
    rules = f'<record>{TITLE}<field name="note" json="title" html="true"/></record>'
    assert records(rules, '{"title": "The <b>tag</b>"}') == [{"title": ["The <b>tag</b>"], "note": ["The tag"]}]


def test_templates_filters_and_minor_units(harvest):
    rules = """<record json="@">
        <field name="link" template="/b/{_slug}?from={title}"/><field name="_slug" json="slug"/>
        <field name="title" json="title"/><field name="price" json="cents" minorUnits="places"/>
      </record><skip field="title" regex="^Untitled$"/>"""
    rows = [
        {"title": "A & B", "slug": "a b", "cents": 1250, "places": 2},
        {"title": "Untitled"},
        {"title": "C", "cents": "900", "places": 0},
    ]
    found = harvest(rules, json.dumps(rows)).all_listings
    assert [(each.link, str(each.price.amount), each.extras) for each in found] == [
        ("https://press.example/b/a%20b?from=A%20%26%20B", "12.50", ()),
        (None, "900", ()),
    ]


def test_names_in_xml_are_spelt_as_the_document_spells_them(records):
    rules = """<record css="Item"><field name="title" xpath="title"/>
        <field name="author" xpath="dc:creator"/><field name="isbn" css="x|isbn"/></record>"""
    body = """<?xml version="1.0"?><list xmlns="urn:a" xmlns:dc="urn:dc"><Item><title>A</title>
        <dc:title>other</dc:title><dc:creator>Ann</dc:creator><x:isbn xmlns:x="urn:x">1</x:isbn></Item></list>"""
    assert records(rules, body) == [{"title": ["A"], "author": ["Ann"], "isbn": ["1"]}]


def test_a_page_cannot_read_a_file_through_an_entity(records, tmp_path):
    (tmp_path / "secret").write_text("hush")
    body = (
        f'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><r><t>A&e;</t></r>'
    )
    assert records('<record><field name="title" css="t"/></record>', body) == [{"title": ["A"]}]
