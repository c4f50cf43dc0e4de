"""XQuery. The tests of markup rules run on both engines too."""

import json
import sys

import pytest
from lxml import etree

from tests.support.shelves import shelf
from tests.wrappers.learn.layouts import LISTS, list_page
from wrappers.errors import FrontlistError
from wrappers.learn.examples import Example
from wrappers.learn.learner import learn
from wrappers.xquery import engine as saxon
from wrappers.xquery.compiler import compile_rules

NESTED = """<record css="dt" span="from">
  <field name="link" template="/b/{_code}?t={title}"/><field name="_code" xpath="dt/@id"/>
  <field name="title" xpath="normalize-space(dt/text())"/>
  <field name="front page" css="dd i" regex="(?&lt;=no\\. )\\d+"/>
  <group name="formats" css="li">
    <field name="format" css="b" regex="^(.*)"/><field name="price" css="u" minorUnits="2"/></group>
</record><skip field="title" regex="^Untitled"/>"""
PAGE = """<dl @click="go" xmlns="urn:x"><dt id="a 1">A &amp; B<br>x</dt><o:p/>
  <dd :class="y"><i>no. 7</i><ul><li><b>Hard\x0cback</b><u>1250</u><li><b>E-book</b></ul></dd>
  <dt>C</dt><dt>Untitled</dt></dl>"""


@pytest.mark.parametrize("engine", ["xpath", "xquery"])
def test_both_engines_build_nested_records_from_a_page_that_is_not_xml(records, engine):
    assert records(NESTED, PAGE) == [
        {
            "_code": ["a 1"],
            "title": ["A & B"],
            "front page": ["7"],
            "formats": [{"format": ["Hard back"], "price": ["12.50"]}, {"format": ["E-book"]}],
            "link": ["/b/a%201?t=A%20%26%20B"],
        },
        {"title": ["C"]},
    ]


@pytest.mark.parametrize("engine", ["xpath", "xquery"])
def test_both_engines_read_namespaced_xml(records, engine):
    rules = (
        '<record xpath="//item"><field name="title" xpath="title"/><field name="author" xpath="dc:creator"/></record>'
    )
    body = '<rss xmlns="urn:a" xmlns:dc="urn:dc"><item><title>A</title><dc:creator>B</dc:creator></item></rss>'
    assert records(rules, body) == [{"title": ["A"], "author": ["B"]}]


def test_the_printed_query_runs_on_a_saxon_that_knows_nothing_of_us(frontlist):
    from saxonche import PySaxonProcessor

    query = frontlist("xquery", frontlist.add_site("press", "http://press.example/")).stdout
    processor = PySaxonProcessor(license=False)
    runner = processor.new_xquery_processor()
    runner.set_context(xdm_item=processor.parse_xml(xml_text=f"<html>{shelf('A', 'B')}</html>"))
    result = etree.fromstring(runner.run_query_to_string(query_text=query).encode())
    assert result.xpath("/records/record/title/text()") == ["A", "B"]


def test_a_written_query_crawls_a_list_and_its_detail_pages(frontlist, site):
    site["/"], site["/b/书"] = shelf("书"), "<h1>Ann Reed</h1>"
    rules = """<xquery><![CDATA[for $a in //li/a
      return <book><title>{string($a)}</title><link>{string($a/@href)}</link></book>]]></xquery>
      <detail><xquery><![CDATA[<book><author>{string(//h1)}</author></book>]]></xquery></detail>"""
    frontlist.add_site("press", site.url, rules=rules)
    frontlist("crawl")
    assert frontlist.titles("author:reed") == ["书"]


@pytest.mark.parametrize(
    "reach",
    [
        'doc("{file}")',
        'unparsed-text("{file}")',
        'unparsed-text("{web}")',
        'collection("{folder}")',
        """parse-xml('<!DOCTYPE a [<!ENTITY e SYSTEM "{file}">]><a>&amp;e;</a>')""",
        'transform (: a comment :) (map {{"stylesheet-location": "{file}"}})',
        'function-lookup(xs:QName("fn:doc"), 1)("{file}")',
    ],
)
def test_a_query_cannot_reach_files_or_the_network(records, site, tmp_path, reach):
    site["/"] = "hush"
    (tmp_path / "secret.xml").write_text("<a>hush</a>")
    reach = reach.format(file=(tmp_path / "secret.xml").as_uri(), folder=tmp_path.as_uri(), web=site.url)
    with pytest.raises(FrontlistError, match=r"prohibited|disallowed|may not use"):
        records(f"<xquery><![CDATA[<r><title>{{string({reach})}}</title></r>]]></xquery>", "<p>")
    assert not site.visits


def test_a_query_sees_no_environment(records):
    query = '<r><x>{count((environment-variable("PATH")[.], available-environment-variables()))}</x></r>'
    assert records(f"<xquery><![CDATA[{query}]]></xquery>", "<p>") == [{"x": ["0"]}]


def test_json_rules_have_no_query(frontlist):
    path = frontlist.add_site(
        "press", "http://press.example/", rules='<record json="a"><field name="b" json="c"/></record>'
    )
    assert "reads JSON" in frontlist("xquery", path, status=2).stderr


def test_without_the_extra_the_message_says_how_to_get_it(records, monkeypatch):
    monkeypatch.setitem(sys.modules, "saxonche", None)
    monkeypatch.setattr(saxon, "_saxon", saxon._saxon.__wrapped__)
    with pytest.raises(FrontlistError, match=r"pip install .*\[xquery\]"):
        records("<xquery>1</xquery>", "<p>")


@pytest.mark.parametrize("folder", ["list-pages", "book-pages", "other-pages", "redesigns"])
def test_both_engines_agree_on_rules_learned_from_every_real_case(frontlist, corpus, tmp_path, folder):
    for case in sorted((corpus / folder).iterdir()):
        truth = [json.loads(line) for line in (case / "truth.jsonl").read_text("utf-8").split("\n") if line]
        pages = list(dict.fromkeys(case / record["page"] for record in truth))
        marked = max(truth, key=lambda record: len(record["fields"]))
        (tmp_path / "marks.jsonl").write_text(json.dumps(marked | {"page": str(case / marked["page"])}))
        config = tmp_path / f"{case.name}.xml"
        frontlist("learn", tmp_path / "marks.jsonl", *["--single"] * (len(pages) == len(truth)), "-o", config)
        arguments = ("extract", config, *dict.fromkeys([case / marked["page"], pages[-1]]), "--raw")
        by_xpath = frontlist.lines(*arguments)
        assert by_xpath, case.name
        assert frontlist.lines(*arguments, "--engine", "xquery") == by_xpath, case.name


@pytest.mark.parametrize("layout", LISTS)
def test_saxon_gives_the_records_of_every_learned_layout(layout):
    page, records = list_page(layout)
    query = compile_rules(learn([Example(page, records[0])]).rules)
    assert saxon.run_query(query, page.tree, is_html=True) == records
