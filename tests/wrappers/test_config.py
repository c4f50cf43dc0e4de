from datetime import timedelta

import pytest

from tests.support.shelves import config_text
from wrappers.config.advice import advice
from wrappers.errors import ConfigError

SIX = """<?xml version="1.0" encoding="gb2312"?>
<config name="朱镕基书屋">
  <url>http://press.example/new.asp?page=</url>
  <beginPage>1</beginPage><endPage>136</endPage><tag>TABLE</tag><index>2</index>
  <regex><![CDATA[<td>书名(?<title>.+?)</td>]]></regex>
</config>"""


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_six_elements_are_read_however_the_file_was_saved(config, encoding):
    site = config(SIX.replace("\n", "\r\n").encode(encoding))
    assert site.name == "朱镕基书屋"
    assert site.books.request.urls == ("http://press.example/new.asp?page={page}",)
    assert (site.books.paging.first, site.books.paging.last) == (1, 136)
    assert (site.books.rules.records.tag, site.books.rules.records.index) == ("table", 2)
    assert (site.delay, site.concurrency, site.schedule.every, site.enabled) == (1, 2, timedelta(days=1), True)


@pytest.mark.parametrize(("every", "hours"), [("30m", 0.5), ("6H", 6), ("2 days", 48), ("1w", 168), ("36s", 0.01)])
def test_intervals(config, every, hours):
    assert config(f'<config><schedule every="{every}"/></config>').schedule.every == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("<url>http://a.example/?a=1&b=2</url>", "&amp;"),
        ("<regex><td>(?<title>.+)</td></regex>", "CDATA"),
        ('<record><field name="title" regex="(?<=a)b"/></record>', "&lt;"),
        ("<fetch delay=“1”/>", "curly quotes"),
        ("<endpage>3</endpage>", "Did you mean endPage?"),
        ('<record><field name="title" xpth="a"/></record>', "Did you mean xpath?"),
        ("<beginPage>one</beginPage>", "whole number"),
        ("<url>press.example/new</url>", "http://"),
        ("<url>file:///etc/passwd</url>", "http://"),
        ("<url>http://a.example/{pgae}</url>", "{pgae} means nothing"),
        ("<url>http://a.example/</url><endPage>5</endPage>", "no place for the page number"),
        ("<beginPage>5</beginPage><endPage>2</endPage>", "comes before"),
        ("<regex>(a)(b)</regex>", 'fields="link title author"'),
        ('<regex fields="title">(a)(b)</regex>', "the regex has 2"),
        ("<regex>(?P&lt;title>a</regex>", "regex is malformed"),
        ("<tag>table</tag>", "needs a <regex>"),
        ('<record css="li["><field name="title" css="a"/></record>', "malformed"),
        ('<record><field name="title" xpath="shout(a)"/></record>', "malformed"),
        ('<record json="a["><field name="title" json="a"/></record>', "malformed"),
        ('<record><field name="title"/></record>', "does not say where"),
        ('<schedule every="soon"/>', "6h"),
        ('<fetch delay="1"/><fetch delay="2"/>', "twice"),
        ("<json>{nope}}</json>", "not JSON"),
        ("<search><url>http://a.example/find</url></search>", "{query}"),
    ],
)
def test_a_mistake_gets_its_file_line_and_remedy(config, line, words):
    with pytest.raises(ConfigError) as raised:
        config(f'<?xml version="1.0"?>\n<config>\n{line}\n</config>')
    assert "press.xml, line 3: " in str(raised.value)
    assert words in str(raised.value)


def test_an_external_entity_is_not_loaded(config, tmp_path):
    (tmp_path / "secret").write_text("http://leak.example/")
    with pytest.raises(ConfigError) as raised:
        config(f'<!DOCTYPE c [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]><config><url>&x;</url></config>')
    assert "leak" not in str(raised.value)


def test_a_misspelt_field_is_allowed_but_pointed_out(config):
    notes = advice(config(config_text("http://a.example/", rules='<record><field name="titel" css="a"/></record>')))
    assert "Did you mean title?" in notes[0]
    assert "no field is named title" in notes[1]


def test_a_config_takes_what_it_leaves_out_from_its_platform(config, tmp_path):
    (tmp_path / "platforms").mkdir()
    base = config_text("https://{host}/new", '<set name="host"/><schedule every="2d"/>', 'currency="GBP" language="en"')
    (tmp_path / "platforms" / "shop.xml").write_text(base)
    site = config('<config extends="shop" language="fr"><set name="host">a.example</set><fetch delay="3"/></config>')
    assert (site.urls, site.delay, site.schedule.every) == (("https://a.example/new",), 3, timedelta(days=2))
    assert (site.conventions.currency, site.conventions.language) == ("GBP", "fr")
    with pytest.raises(ConfigError, match='Add <set name="host">'):
        config('<config extends="shop"/>')
    with pytest.raises(ConfigError, match=r"no platform .*shop"):
        config('<config extends="shoppe"/>')
