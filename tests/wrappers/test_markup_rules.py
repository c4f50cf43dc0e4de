from decimal import Decimal

import pytest

from tests.support.shelves import RULES, shelf
from wrappers.errors import ExtractError

TITLE = '<field name="title" xpath="."/>'


@pytest.fixture(params=["xpath", "xquery"])
def engine(request):
    return request.param


def one_field(attributes, name="x"):
    return f'<record><field name="{name}" {attributes}/></record>'


@pytest.mark.parametrize(
    ("body", "attributes", "title"),
    [
        ('<meta httpequiv="ContentType" content="text/html; charset=gbk"><p>新书'.encode("gbk"), "", "新书"),
        ("<meta charset=gb2312><p>朱镕基".encode("gbk"), "", "朱镕基"),
        ("<p>入門".encode("shift_jis"), 'encoding="shift_jis"', "入門"),
        ("<meta charset=utf-8><p>入門".encode(), 'encoding="shift_jis"', "入門"),
    ],
)
def test_decoding(records, body, attributes, title):
    assert records(f'<record css="p">{TITLE}</record>', body, attributes) == [{"title": [title]}]


@pytest.mark.parametrize("body", ["<table><tr><td>A</td></tr></table>", "<table><tbody><tr><td>A</table>"])
@pytest.mark.parametrize(
    "selector", ['css="table > tbody > tr"', 'css="TABLE > TR"', 'xpath="//table/tbody/tr"', 'xpath="//table[1]/tr"']
)
def test_tbody_may_be_named_or_left_out(records, selector, body):
    assert records(f"<record {selector}>{TITLE}</record>", body) == [{"title": ["A"]}]


@pytest.mark.parametrize(
    ("selector", "body"),
    [
        ("tr", "<tr><td>A</td></tr>"),
        ("body p", "<html><body><i>x</i></body></html><p>A</p>"),
        ("p", "<div>" * 600 + "<p>A</p>"),
    ],
)
def test_sloppy_markup_keeps_its_records(records, selector, body):
    assert records(f'<record css="{selector}">{TITLE}</record>', body) == [{"title": ["A"]}]


@pytest.mark.parametrize("price", ['css="b"', 'xpath="//b"'])
def test_a_missing_field_does_not_shift_the_others(records, price):
    rules = f'<record css="li"><field name="author" css="i"/><field name="price" {price}/></record>'
    assert records(rules, "<li><i>A</i><b>10</b><li><i>B1</i><i>B2</i><li><i>C</i><b>30</b>") == [
        {"author": ["A"], "price": ["10"]},
        {"author": ["B1", "B2"]},
        {"author": ["C"], "price": ["30"]},
    ]


@pytest.mark.parametrize("selector", ['css="img"', 'xpath="//img/@src"'])
@pytest.mark.parametrize(
    ("image", "cover"),
    [
        ('src="data:image/gif;base64,R0lG" data-src="/c.jpg"', "/c.jpg"),
        ('src="blank.gif" data-original="c.jpg"', "/new/c.jpg"),
        ('src="" srcset="s.jpg 1x, l.jpg 2x"', "/new/l.jpg"),
    ],
)
def test_lazy_images(harvest, selector, image, cover):
    rules = f'<record><field name="title" value="A"/><field name="cover" {selector}/></record>'
    assert harvest(rules, f"<img {image}>").all_listings[0].cover == f"https://press.example{cover}"


@pytest.mark.parametrize(
    ("head", "href", "link"),
    [
        ("", " ../b/1\n", "https://press.example/b/1"),
        ("", "//cdn.example/b", "https://cdn.example/b"),
        ("", "b\\1?a=1&b=2", "https://press.example/new/b/1?a=1&b=2"),
        ('<base href="/shop/">', "b/1", "https://press.example/shop/b/1"),
        ("<meta charset=gbk>", "/书?q=书", "https://press.example/%E4%B9%A6?q=%CA%E9"),
        ("", "javascript:alert(1)", None),
    ],
)
def test_links_are_resolved_as_a_browser_would(harvest, head, href, link):
    assert harvest(RULES, (head + shelf({"title": "A", "link": href})).encode("gbk")).all_listings[0].link == link


@pytest.mark.parametrize("markup", ["<del>79.00</del><b>63.20</b>", "<b>63.20</b><span>79.00</span>"])
def test_two_prices_are_never_joined(harvest, markup):
    rules = '<record><field name="title" value="A"/><field name="price" css="p"/></record>'
    assert harvest(rules, f"<p>{markup}</p>").all_listings[0].price.amount == Decimal("63.20")


def test_a_value_that_will_not_parse_is_kept_and_reported(harvest):
    found = harvest(RULES, shelf({"title": "A", "isbn": "12345", "price": "£5"}))
    assert (found.all_listings[0].isbn, found.all_listings[0].unparsed[0].value) == (None, "12345")
    assert "isbn “12345”" in found.warnings[0]


@pytest.mark.parametrize(
    ("attributes", "values"),
    [
        ('css="p"', ["One two\nthree"]),
        ('css="a::attr(title)" split=";"', ["x", "y"]),
        (r'xpath="//a/@href" regex="id=(\d+)"', ["7"]),
        (r'xpath="//a/@href" regex="\d+" template="no. {value}"', ["no. 7"]),
        ('xpath="count(//a)"', ["1"]),
        ('css="p" omit="b"', ["One t\nthree"]),
        ('value="fixed"', ["fixed"]),
        (r'regex="var n = (\d+)"', ["3"]),
    ],
)
def test_ways_to_a_value(records, attributes, values):
    body = '<p>One\n t<b>wo</b><script>var n = 3</script><br>three</p><a href="?id=7" title="x; y"></a>'
    assert records(one_field(attributes), body) == [{"x": values}]


def test_fallbacks_are_tried_in_turn(records):
    rules = '<record css="li"><field name="x" css="b"><fallback css="i"/><fallback value="none"/></field></record>'
    assert records(rules, "<li><b>1</b><i>0</i><li><i>2</i><li>") == [{"x": ["1"]}, {"x": ["2"]}, {"x": ["none"]}]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<li>原书号：1</li><li>书&nbsp;&nbsp;号：2</li>", "2"),
        ("<li><strong>书　　号</strong>2</li>", "2"),
        ("<p><span>书号:</span> <a>2</a><br><span>页数:</span> 9</p>", "2"),
        ("<p>页数：9 书号：2 定价：5</p>", "2"),
        ("<table><tr><th><b>ISBN</b></th><td>2</td><td>9</td></table>", "2"),
        ("<dl><dt>Isbn:</dt><dd>2</dd></dl>", "2"),
        ("<ul><li><b>书号</b></li><li><b>页数</b>9</li></ul>", None),
    ],
)
def test_labels(records, body, expected):
    assert records(one_field('label="书号|ISBN"'), body) == ([{"x": [expected]}] if expected else [])


def test_a_group_of_formats_gives_a_listing_each(harvest):
    rules = (
        '<record><field name="title" css="h1"/><group name="formats" css="li"><field name="format" css="b"/></group>'
    )
    found = harvest(f"{rules}</record>", "<h1>A</h1><li><b>Hardcover</b><li><b>EPUB</b>").all_listings
    assert [(listing.title, listing.format) for listing in found] == [("A", "hardback"), ("A", "ebook")]


@pytest.mark.parametrize("engine", ["xpath"])
def test_a_miss_names_the_selector(harvest):
    assert 'css="li.book"' in harvest(RULES, "<p>Back soon</p>").miss


ROW = '<regex><![CDATA[<td><a href="(?<link>[^"]+)">(?<title>.+?)</a></td>\\s*<td>(?<author>.*?)</td>]]></regex>'
TABLES = """<!-- <table> --><table><tr><td><a href="/">Home</a></td><td>menu</td></tr><tr><td>
<TABLE><TR><TD><A HREF="/1?a=1&amp;b=2&copy=3">A &amp;
<b>B</b></A></TD>
<TD>Ann</TD><TR><TD><A HREF="/2">C</A></TD><TD></TD></TABLE></td></tr></table>"""


def test_a_regex_runs_over_the_chosen_block(records):
    assert records(f"<tag>table</tag><index>1</index>{ROW}", TABLES) == [
        {"link": ["/1?a=1&b=2&copy=3"], "title": ["A & B"], "author": ["Ann"]},
        {"link": ["/2"], "title": ["C"]},
    ]


@pytest.mark.parametrize("tag", ["table", "tr"])
def test_nested_blocks_give_each_record_once(records, tag):
    assert [record["title"] for record in records(f"<tag>{tag}</tag>{ROW}", TABLES)] == [["Home"], ["A & B"], ["C"]]


def test_a_regex_may_follow_the_inspector_and_name_plain_groups(records):
    rules = '<regex fields="link title"><![CDATA[<a href="(.*?)">(.*?)</a></td>]]></regex>'
    assert records(rules, "<table><td><a href=b1>A</a><td>x</table>") == [{"link": ["b1"], "title": ["A"]}]


@pytest.mark.parametrize("engine", ["xpath"])
def test_a_regex_that_never_ends_is_stopped(records):
    with pytest.raises(ExtractError, match="ran for over 2 s"):
        records("<regex>(?&lt;title>(a|aa)+)$</regex>", "a" * 80 + "!")
