from dataclasses import replace

import pytest

from wrappers.config.patching import patched
from wrappers.config.platforms import SHIPPED_CONFIGS
from wrappers.config.reader import parse_config
from wrappers.config.types import Detail, Field, Filter, Group, Rules, Selector, Value
from wrappers.studio.members import with_rules

SERIES = Field("series", Value(Selector("css", ".series")))
WRITTEN = """<?xml version="1.0" encoding="gb2312"?>
<!-- 王老师写的 -->
<config currency="CNY" name="青桐">
  <set name="base">https://press.example</set>
  <url>{base}/new?page=</url>
  <record css="li">
    <field name="title" css="a"/> <!-- never the image's -->
    <field name="price" css="b"/>
    <field name="link" css="a"/>
  </record>
  <search><url>{base}/find?q={query}</url></search>
  <schedule every="24h"/>
</config>
"""


def with_list_rules(config, **changes):
    return replace(config, books=replace(config.books, rules=replace(config.books.rules, **changes)))


def test_only_what_changed_is_written():
    xml = WRITTEN.encode("gbk")
    before = parse_config(xml, "press")
    assert patched(xml, before, before) == xml
    records = with_rules(before.books.rules.records, "price", [Field("price", Value(Selector("css", "i")))])
    after = with_list_rules(before, records=with_rules(records, "series", [SERIES]))
    expected = WRITTEN.partition("\n")[2].replace('css="b"', 'css="i"')
    expected = expected.replace("  </record>", '    <field name="series" css=".series"/>\n  </record>')
    assert patched(xml, before, after).decode() == expected
    assert parse_config(expected.encode(), "press").search.rules == after.books.rules


@pytest.mark.parametrize("path", sorted(SHIPPED_CONFIGS.glob("*.xml")), ids=lambda path: path.stem)
def test_any_shipped_config_takes_any_change(path):
    xml = path.read_bytes()
    before = parse_config(xml, path.stem)
    rules = before.books.rules
    records = rules.records if isinstance(rules.records, Group) else Group("record", Selector("css", "li"), ())
    changed = with_list_rules(
        before, records=with_rules(records, "series", [SERIES]), filters=(*rules.filters, Filter("title", "^A$", False))
    )
    with_detail = replace(before, name="Renamed", detail=Detail(Rules(Group("record", None, (SERIES,)))))
    for after in (changed, with_detail):
        written = patched(xml, before, after)
        assert replace(parse_config(written, path.stem), search=None) == replace(after, search=None)
        assert written.count(b"<!--") >= xml.count(b"<!--") - (before.detail is not None)
