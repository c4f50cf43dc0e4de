"""What each query finds, through the index and through the scan."""

import pytest

from mediator.search.query import parse_query, site_terms
from mediator.search.scan import matches
from tests.mediator.search.books import book, search
from wrappers.errors import InputError

BOOKS = [
    book(1, "数据结构与算法分析", "韦斯", language="zh", published="2025-03-14", prices=["59 CNY"]),
    book(2, "深入理解Python编程", published="2025-06", prices=["20 USD", "140 CNY"]),
    book(3, "C++ Primer", "Stanley Lippman", "Barbara Moo", published="2025", format="hardback"),
    book(4, "C# in Depth", published="2024-12-31", prices=["10 USD"], sites=["manning"], format="ebook"),
    book(5, "Effective C", isbn="9780134685991", language="en", publisher="No Starch Press"),
    book(6, "Hands-On Machine Learning", "Aurélien Géron", publisher="O’Reilly", subjects=("Neural networks",)),
    book(7, "计算机网络", series="黑皮书"),
    book(8, "It", "Stephen King"),
    book(9, "Node.js Recipes", subtitle="Stories of HTML5", description="x" * 70_000 + " tail"),
    book(10, "三体", "刘慈欣"),
    book(11, "ゼロから作るディープラーニング"),
    book(12, "채식주의자"),
    book(13, "L'Étranger", "Douglas Adams"),
]
ALL = {each.id for each in BOOKS}
FINDS = {
    "算法": {1},
    "算": {1, 7},
    "法算": set(),
    "python": {2},
    "ＰＹＴＨＯＮ编程": {2},
    "網絡": {7},
    "刘慈欣三体": {10},
    "数据结构分析": {1},
    '"数据结构分析"': set(),
    "《三体》": {10},
    "ﾃﾞｨｰﾌﾟ": {11},
    "주의": {12},
    "c++": {3},
    "c#": {4},
    "c": {5},
    "it": {8},
    "its": set(),
    "geron learning": {6},
    "node.js": {9},
    "nodejs": {9},
    "node": {9},
    "html": {9},
    "html5": {9},
    "O'Reilly": {6},
    "oreilly": {6},
    "etranger": {13},
    "story recipe": {9},
    "machines": {6},
    "tail": {9},
    "x" * 900: {9},
    '"machine learning"': {6},
    "“learning machine”": set(),
    '"machine learn': set(),
    '"lippman barbara"': set(),
    "machine -geron": set(),
    '-"machine learning"': ALL - {6},
    "c OR c# OR c++": {3, 4, 5},
    "c OR c# depth": {4},
    "(effective c) OR (c# depth)": {4, 5},
    "-(c OR c#)": ALL - {4, 5},
    "effective AND c": {5},
    "title:(primer OR king)": {3},
    "title:geron": set(),
    "author：géron": {6},
    "author: king": {8},
    'author:"stephen king"': {8},
    "author:adam": set(),
    "作者：刘慈欣": {10},
    "publisher:starch": {5},
    "subject:network": {6},
    "series:黑皮": {7},
    "primer:lippman": {3},
    "isbn:0-13-468599-7": {5},
    "isbn:978 0 13 468599 1": {5},
    "ISBN-13: 978-0-13-468599-1": {5},
    "９７８０１３４６８５９９１": {5},
    "0134685997 effective": {5},
    "isbn:123": set(),
    "site:Manning": {4},
    "-site:press": {4},
    "format:hardcover": {3},
    "language:en-GB": {5},
    "language:chinese": {1},
    "language:中文": {1},
    "published:2025": {1, 2, 3},
    "published:2025-03..2025-06": {1, 2},
    "published:2025-06..2025-03": {1, 2},
    "date:>=2025-03-14": {1, 2},
    "date:>2025-03": {2},
    "year:<2025": {4},
    "year:2024-2025": {1, 2, 3, 4},
    "published:..2025-01": {3, 4},
    "published:2025-13": set(),
    "price:10..30": {2, 4},
    "price:<20": {4},
    "price:<=20": {2, 4},
    "price:>100": {2},
    "price:>15USD": {2},
    "price:$10-$15": {4},
    "price:cny": {1, 2},
    "price:cheap": set(),
    "": ALL,
    " ": ALL,
    '"': ALL,
    "-": ALL,
    "a::b": set(),
    "AND": set(),
    "(" * 999: ALL,
    "site:\ud800": set(),
    "price:<" + "9" * 40: {1, 2, 4},
    "数据结构与算法分析" + "".join(map(chr, range(0x4E00, 0x4E00 + 250))): set(),
    " OR ".join(f"a{number}s" for number in range(80)) + " OR recipes": {9},
    "title:" * 150 + "it": {8},
}


@pytest.fixture(scope="module")
def index(new_index):
    index = new_index()
    index.rebuild(BOOKS, "1")
    return index


@pytest.mark.parametrize("text", FINDS, ids=lambda text: ascii(text[:30]))
def test_a_query_finds_its_books(index, text):
    assert set(search(index, text).ids) == FINDS[text]
    assert {each.id for each in BOOKS if matches(parse_query(text), each)} == FINDS[text]


@pytest.mark.parametrize(
    "pair", ["movie movies", "cache caches", "box boxes", "virus viruses", "hero heroes", "child children", "api apis"]
)
def test_plurals_find_each_other(pair):
    one, many = pair.split()
    assert matches(parse_query(one), book(1, many))
    assert matches(parse_query(many), book(1, one))


def test_only_an_overlong_query_is_refused():
    with pytest.raises(InputError, match="1,000"):
        parse_query("a" * 1001)


def test_a_pasted_title_is_not_taken_for_a_field():
    title = "The C Programming Language: Second Edition"
    assert matches(parse_query(title), book(1, title))


def test_a_site_is_asked_only_for_what_every_match_has():
    query = parse_query('網絡 "Deep Work" -java a OR b title:C++ author:Géron 0134685997 price:<9 subject:x')
    assert site_terms(query) == {"query": "網絡 Deep Work", "title": "C++", "author": "Géron", "isbn": "9780134685991"}
