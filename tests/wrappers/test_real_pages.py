"""Written configs against saved pages of real sites."""

import json

import pytest

CONFIGS = {
    "pragprog": """<record css="div.book">
        <field name="title" css=".details > h4:first-child"/>
        <field name="link" css=".thumbnail a"/>
        <field name="published" xpath="div/p[last()]/em" regex="\\d{4}-\\d\\d-\\d\\d"/></record>""",
    "douban-tag": """<record css="li.subject-item">
        <field name="title" xpath=".//h2/a/@title"/>
        <field name="link" css="h2 a"/>
        <field name="author" css=".pub" regex="^[^/]+"/>
        <field name="publisher" css=".pub" regex="([^/]+)/[^/]+/[^/]+$"/>
        <field name="published" css=".pub" regex="([^/]+)/[^/]+$"/>
        <field name="price" css=".pub" regex="[^/]+$"/></record>""",
    "gihyo-ebooks": """<record css="#listBook > li[id]">
        <field name="title" css=".title" omit=".series, .sub"/>
        <field name="link" css="a[itemprop=url]"/>
        <field name="author" css=".author"/>
        <field name="published" xpath="(.//time)[1]"/>
        <field name="price" css=".price"/></record>""",
}


def squeezed(record):
    return {name: ["".join(value.split()) for value in values] for name, values in record["fields"].items()}


@pytest.mark.parametrize("case", CONFIGS)
def test_a_config_reproduces_the_truth(frontlist, corpus, tmp_path, case):
    folder = corpus / "list-pages" / case
    truth = [json.loads(line) for line in (folder / "truth.jsonl").read_text("utf-8").splitlines()]
    (tmp_path / "c.xml").write_text(f"<config>{CONFIGS[case]}</config>", "utf-8")
    pages = [folder / page for page in dict.fromkeys(record["page"] for record in truth)]
    found = frontlist.lines("extract", tmp_path / "c.xml", *pages, "--raw")
    assert list(map(squeezed, found)) == list(map(squeezed, truth))
