"""Real replies of book APIs and portals, each read by a short config."""

import pytest


@pytest.fixture
def read(frontlist, corpus, tmp_path):
    def run(reply, rules, attributes=""):
        config = tmp_path / "source.xml"
        config.write_text(f"<config {attributes}><url>https://source.example/</url>{rules}</config>", encoding="utf-8")
        listings = frontlist.lines("extract", config, corpus / "formats" / reply)
        return [listing | {"people": [person["name"] for person in listing["contributors"]]} for listing in listings]

    return run


def facts(listing, *keys):
    return tuple(listing[key] for key in keys)


def test_a_crossref_work_by_the_shipped_rules(read):
    rules = '<set name="member">0</set><endPage>1</endPage><within json="{message: {items: [message]}}"/>'
    found = read("crossref/work-multiple-isbn.json", rules, 'extends="crossref"')
    assert [listing["isbn"] for listing in found] == ["9783034897426", "9783034887205"]
    assert facts(found[0], "people", "published") == (["François Bouchut", "François James"], "1999")


def test_crossref_xml(read):
    rules = """<record css="book_metadata">
        <field name="title" xpath="titles/title"/>
        <field name="publisher" css="publisher_name"/>
        <field name="link" xpath="doi_data/resource"/>
        <field name="published" xpath="concat(publication_date/year, '-', publication_date/month)"/>
        <group name="author" css="person_name"><field name="name" xpath="concat(given_name, ' ', surname)"/></group>
        <group name="formats" xpath="isbn"><field name="isbn" xpath="."/></group>
      </record>"""
    found = read("crossref/book-unixsd.xml", rules)
    assert [listing["isbn"] for listing in found] == ["9781108348843", "9781108425728", "9781108443241"]
    expected = ("The Politics of the Past in Early China", ["Vincent S. Leung"], "2019-07")
    assert facts(found[0], "title", "people", "published") == expected


def test_openbd(read):
    rules = """<record json="@">
        <field name="title" json="summary.title"/>
        <field name="author" json="summary.author"/>
        <field name="isbn" json="summary.isbn"/>
        <field name="published" json="summary.pubdate"/>
        <field name="price" json="onix.ProductSupply.SupplyDetail.Price[0].PriceAmount"/>
      </record>"""
    (single,) = read("openbd/get-single.json", rules, 'currency="JPY"')
    assert facts(single, "title", "published") == ("おにぎりレシピ101", "2014-04-08")
    assert (single["people"][0], single["price"]) == ("山田玲子", {"amount": "1300", "currency": "JPY"})
    several = read("openbd/get-multi.json", rules)
    assert [facts(listing, "isbn", "published") for listing in several] == [
        ("9784062630863", "1995-10"),
        ("9784062144490", "2010-07"),
    ]


def test_open_library_keyed_by_identifier(read):
    rules = """<record json="values(@)">
        <field name="title" json="title"/>
        <field name="author" json="authors[].name"/>
        <field name="isbn" json="identifiers.isbn_13"/>
        <field name="published" json="publish_date"/>
      </record>"""
    (found,) = read("openlibrary/api-books-OL7353617M.json", rules)
    assert facts(found, "people", "isbn", "published") == (["Roald Dahl"], "9780140328721", "1988-10-01")


def test_open_library_editions(read):
    rules = """<record json="entries">
        <field name="title" json="title"/>
        <field name="isbn" json="isbn_13 || isbn_10"/>
        <field name="link" json="key"/>
        <field name="cover" json="covers[0]" template="https://covers.example/{value}-L.jpg"/>
      </record>"""
    found = read("openlibrary/editions-OL45804W.json", rules)
    assert len({listing["link"] for listing in found}) == 50
    assert facts(found[0], "isbn", "cover") == ("9780142418222", "https://covers.example/13269612-L.jpg")
    assert facts(found[1], "isbn", "cover") == (None, None)


def test_open_library_search(read):
    rules = """<record json="docs">
        <field name="title" json="title"/>
        <field name="author" json="author_name"/>
        <field name="isbn" json="isbn"/>
      </record>"""
    people = ["Amal El-Mohtar", "Max Gladstone"]
    found = read("openlibrary/search.json", rules)
    assert [facts(listing, "people", "isbn") for listing in found] == [(people, "9781534431003"), (people, None)]


def test_json_in_a_script(read):
    rules = r"""<within css="script" regex="window.__DATA__ = (.*)"/>
      <record json="items[?abstract]">
        <field name="title" json="title"/>
        <field name="author" json="abstract" regex="^[^/]+"/>
        <field name="published" json="abstract" regex="\d{4}-\d+"/>
      </record>"""
    (found,) = read("html/douban-json-in-script.html", rules)
    assert found["title"].startswith("伽利略的错误")
    assert facts(found, "people", "published") == (["菲利普·高夫"], "2024-06")


def test_a_portal_in_gbk(read):
    rules = """<record css="ul.product_ul > li">
        <field name="title" css=".name a::attr(title)"/>
        <field name="author" css=".author"/>
        <field name="price" css=".rob"/>
        <field name="list_price" css=".price_r"/>
      </record>"""
    found = read("html/dangdang-portal-gbk.html", rules, 'language="zh" currency="CNY" encoding="gbk"')
    book = next(listing for listing in found if listing["title"] == "极花")
    assert (book["people"], book["price"]["amount"], book["list_price"]["amount"]) == (["贾平凹"], "29.40", "38.00")
    assert not any("\ufffd" in listing["title"] for listing in found)
