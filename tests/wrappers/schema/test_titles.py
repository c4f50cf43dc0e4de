import pytest

from wrappers.schema.publishers import parse_publisher
from wrappers.schema.titles import parse_title


@pytest.mark.parametrize(
    ("text", "name", "marks"),
    [
        ("Tides, 3rd Revised Edition", "Tides", {"edition": 3}),
        ("TIDES 4/E", "TIDES", {"edition": 4}),
        ("Tides (Revised and Updated)", "Tides", {"edition": "revised"}),
        ("Tides, Vol. IV: Neaps", "Tides: Neaps", {"volume": 4}),
        ("Tides (Three-Volume Boxed Set)", "Tides", {"set_of": 3}),
        ("Tides (Shore Tales, Book Two)", "Tides", {"place_in_series": 2}),
        ("Tides [Hardcover]", "Tides", {"format": "hardback"}),
        ("Turning Tide, The", "The Turning Tide", {}),
        ("潮汐学 第七版 上册", "潮汐学", {"edition": 7, "volume": "上"}),
        ("潮汐学(原书第３版)", "潮汐学", {"edition": 3}),
        ("潮汐Ⅱ", "潮汐", {"volume": 2}),
        ("潮汐记原著版（上、下册）", "潮汐记", {"set_of": 0}),
        ("潮汐（全三册，名家推荐）", "潮汐", {"set_of": 3}),
    ],
)
def test_marks(text, name, marks):
    title = parse_title(text)
    found = {mark: getattr(title, mark) for mark in ("edition", "volume", "set_of", "place_in_series", "format")}
    assert (title.name, {mark: value for mark, value in found.items() if value is not None}) == (name, marks)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Tides: The Gripping Bestseller", "Tides"),
        ("Tides ***BRAND NEW***", "Tides"),
        ("【正版现货】潮汐", "潮汐"),
        ("正版包邮 潮汐", "潮汐"),
        ("潮汐正版王小禾儿童文学", "潮汐"),
        ("潮汐：六年级课外阅读书", "潮汐"),
        ("潮汐（第2版）――名师推荐！", "潮汐（第2版）"),
        ("潮汐 青禾出版社", "潮汐"),
    ],
)
def test_advertising_is_dropped(text, shown):
    assert parse_title(text).shown == shown


@pytest.mark.parametrize(
    "text",
    ["The Bestseller Trap", "Tide 22", "World War II", "深度学习 推荐系统实战", "潮汐表修正版", "语文 七年级上册"],
)
def test_a_title_that_only_looks_marked_stays_whole(text):
    assert (parse_title(text).shown, parse_title(text).name) == (text, text)


@pytest.mark.parametrize(
    "spellings",
    [
        ("Heron & Gull", "HERON AND GULL, Inc.", "Leeds : Heron & Gull, c2017.", "Heron & Gull; 2nd edition"),
        ("青禾出版社", "青禾出版社有限公司"),
        ("電子書館", "电子书馆"),
    ],
)
def test_spellings_of_a_publisher_share_a_key(spellings):
    assert len({parse_publisher(name).key for name in (*spellings, "Gull")}) == 2
