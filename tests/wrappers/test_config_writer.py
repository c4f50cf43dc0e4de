from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from wrappers.config import types as t
from wrappers.config.writer import config_xml
from wrappers.schema.types import Conventions

ROOT = Path(__file__).parents[2]
DEMO = sorted(ROOT.glob("frontlist/demo/configs/*.xml"))


def optional(strategy):
    return st.none() | strategy


def several(strategy, least=0):
    return st.lists(strategy, min_size=least, max_size=2).map(tuple)


texts = st.text("ab é书<>&\"'\n\t]", min_size=1, max_size=8).map(lambda text: f"x{text}y")
patterns = st.sampled_from([r"(\d+)", r'<a href="(.+?)">', "a&b]]>(c)", "作者：(.+)\n译者"])
urls = st.sampled_from(["https://press.example/new?a=1&b={page}", "http://press.example/书/{page}"])
markup = st.sampled_from([t.Selector("css", "a > b[c='d']"), t.Selector("xpath", 'a[@b="c" and 1 < 2]/text()')])
selectors = markup | st.just(t.Selector("json", "a.b[]"))
plain_values = st.builds(
    t.Value,
    selector=selectors | st.just(t.Selector("label", "ISBN|书号")),
    constant=optional(texts),
    omit=optional(st.just(t.Selector("css", "span.note"))),
    html=st.booleans(),
    regex=optional(patterns),
    split=optional(texts),
    minor_units=optional(st.just("2")),
    template=optional(texts),
)
values = st.builds(replace, plain_values, fallbacks=several(plain_values))
fields = st.builds(t.Field, texts, values)


def groups(names, parts):
    spanning = st.builds(t.Group, names, markup, several(parts, 1), st.sampled_from(["from", "between"]))
    return spanning | st.builds(t.Group, names, optional(selectors), several(parts, 1), st.none())


parts = fields | groups(texts, fields | groups(texts, fields))
blocks = st.builds(t.Blocks, patterns, st.just("table"), optional(st.integers(0, 3)), st.just(("title",)))
filters = several(st.builds(t.Filter, texts, patterns, st.booleans()))
rules = st.builds(t.Rules, groups(st.just("record"), parts) | blocks, several(values), filters)
browsers = optional(st.builds(t.Browser, optional(texts), optional(texts)))
requests = st.builds(
    t.RequestPlan,
    urls=several(urls, 1),
    headers=st.tuples(st.tuples(st.just("X-Key"), texts)),
    form=several(st.tuples(texts, texts)),
    token=optional(st.builds(t.Token, urls, values)),
    browser=browsers,
)
pagings = st.builds(
    t.Paging, st.integers(0, 2), optional(st.integers(2, 9)), optional(st.integers(1, 9)), optional(values)
) | st.builds(t.Paging, cursor=values, first_cursor=texts, more=optional(values))
search_requests = st.builds(replace, requests, form=st.just(()), json=st.just('{"q": "<{query}>"}'))
detail_rules = st.builds(t.Rules, optional(st.builds(t.Group, st.just("record"), st.none(), several(parts, 1))))
configs = st.builds(
    t.SiteConfig,
    id=st.just("press"),
    name=st.just("press") | texts,
    books=st.builds(t.BookList, requests, pagings, rules),
    detail=optional(st.builds(t.Detail, detail_rules, optional(urls), browsers)),
    search=optional(st.builds(t.BookList, search_requests, pagings, rules)),
    enabled=st.booleans(),
    newest_first=st.booleans(),
    conventions=st.builds(
        Conventions,
        language=optional(st.just("zh")),
        currency=optional(st.just("CNY")),
        publisher=optional(texts),
        day_first=optional(st.booleans()),
    ),
    encoding=optional(st.just("gbk")),
    delay=st.floats(0, 100),
    concurrency=st.integers(1, 4),
    schedule=st.builds(t.Schedule, st.integers(1, 10**7).map(lambda seconds: timedelta(seconds=seconds)))
    | st.just(t.Schedule(cron="30 6 * * 1", timezone="Asia/Shanghai", jitter=timedelta(0))),
    repair=st.sampled_from(["auto", "propose", "off"]),
)


@settings(
    max_examples=25, phases=[Phase.generate], derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(original=configs)
def test_any_config_reads_back_equal(config, original):
    assert config(config_xml(original)) == original


@pytest.mark.parametrize("path", DEMO, ids=lambda path: path.stem)
def test_a_demo_config_reads_back_equal(path, config):
    original = config(path.read_bytes().replace(b"{base}", b"https://press.example"))
    assert config(config_xml(original)) == original


def test_defaults_and_what_a_search_inherits_are_left_out(config):
    text = """\
<config>
  <url>https://press.example/new</url>
  <header name="Accept">text/html</header>
  <record xpath="//dt" span="from">
    <field name="title" xpath="dt/a"/>
  </record>
  <search>
    <url>https://press.example/find?q={query}</url>
    <skip field="title" regex="mug"/>
  </search>
  <schedule every="6h"/>
</config>
"""
    assert config_xml(config(text)).decode() == text
