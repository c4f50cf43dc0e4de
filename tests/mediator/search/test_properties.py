import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mediator.search.embedded.whoosh_index import WhooshIndex
from mediator.search.fields import ALIAS_MARK, GAP, book_places, slots
from mediator.search.highlight import excerpt, highlight
from mediator.search.index import SORTS
from mediator.search.query import parse_query, site_terms
from mediator.search.scan import matches
from tests.mediator.search.books import book, search

quick = settings(derandomize=True, database=None, deadline=None)

WORDS = ["cat", "Cats", "C", "c++", "node.js", "nodejs", "O'Reilly", "算", "算法", "法網", "网", "é", "html5"]
SYNTAX = ['"', "(", ")", "-", " OR ", " AND ", "title:", "author：", "isbn:", "price:", "date:", "language:", "..", "<"]
VALUES = ["site:a", "year:2025", "date:>2025-01", "price:<20", "price:5..10USD", "format:ebook", "9999", "0000", "1"]

prose = st.lists(st.sampled_from([*WORDS, " ", " ", " ", ", "]), max_size=8).map("".join)
noise = st.lists(st.sampled_from([*WORDS, *SYNTAX, *VALUES, " "]) | st.characters(), max_size=12).map("".join)
queries = st.recursive(
    st.sampled_from(WORDS + VALUES) | prose.map('"{}"'.format),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} {}", "{} OR {}", "-({})", "title:({})", "author:{}"]), inner, inner
    ),
    max_leaves=4,
)
books = st.builds(
    book,
    st.integers(1, 25),
    prose,
    prose,
    description=prose,
    work=st.integers(1, 8),
    sites=st.lists(st.sampled_from("ab"), max_size=2),
    prices=st.lists(st.sampled_from(["5 USD", "10 CNY", "20 USD"]), max_size=2),
    published=st.sampled_from([None, "2024-12-31", "2025", "2025-02"]),
    format=st.sampled_from([None, "ebook"]),
    subjects=st.lists(st.sampled_from(["Cats", "算法"]), max_size=2).map(tuple),
)
commits = st.tuples(st.lists(books, min_size=1, max_size=4), st.lists(st.integers(1, 25), max_size=2))
options = st.fixed_dictionaries(
    {
        "sort": st.sampled_from(["relevance", *SORTS]),
        "filters": st.sampled_from([{}, {}, {"site": ["a"]}, {"site": ["b", "c"], "year": ["2025"]}]),
        "fold_works": st.booleans(),
    }
)


@settings(quick, max_examples=300)
@given(noise, noise)
def test_any_query_parses_and_any_text_survives_highlighting(typed, text):
    query = parse_query(typed)
    assert set(site_terms(query)) <= {"query", "title", "author", "isbn"}
    assert matches(query, book(1, text)) in (True, False)
    assert "".join(run for run, _ in highlight(query, text)) == text
    assert "".join(run for run, _ in excerpt(query, text, 10)).strip("…") in text


@settings(quick, max_examples=500)
@given(st.lists(st.sampled_from([*WORDS, *' .,:!()"“”#-´\u0301\u3000', "x" * 64]) | st.characters()).map("".join))
def test_an_index_holds_the_very_terms_that_a_scan_sees(text):
    sought = book(1, text, text)
    for field in ("title", "author"):
        held = {}
        for place, slot in enumerate(slots(sought, field)):
            for term in set(slot.split(ALIAS_MARK)) - {GAP}:
                held.setdefault(term, set()).add(place)
        assert held == book_places(sought, field)


@pytest.fixture(scope="module")
def index(new_index):
    return new_index()


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    return WhooshIndex(tmp_path_factory.mktemp("fresh"))


@settings(quick, max_examples=10)
@given(st.lists(commits, min_size=3, max_size=14), st.lists(st.tuples(queries, options), min_size=10, max_size=10))
def test_the_index_agrees_with_the_scan_and_with_a_fresh_embedded_one(index, fresh, history, searches):
    stored = {}
    index.rebuild([], "0")
    for added, removed in history:
        index.apply(added, removed, "next")
        stored = {number: each for number, each in stored.items() if number not in removed}
        stored |= {each.id: each for each in added}
    fresh.rebuild(stored.values(), "0")
    for text, chosen in searches:
        assert search(index, text, **chosen) == search(fresh, text, **chosen)
        hits = search(index, text, sort=chosen["sort"], limit=None)
        assert sorted(hits.ids) == sorted(key for key, each in stored.items() if matches(parse_query(text), each))
        best_of_each_work = {}
        for number in hits.ids:
            best_of_each_work.setdefault(stored[number].work, number)
        folded = search(index, text, sort=chosen["sort"], fold_works=True, offset=1, limit=2)
        assert folded.ids == list(best_of_each_work.values())[1:3]
