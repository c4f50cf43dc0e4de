import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from mediator.search.embedded.whoosh_index import WhooshIndex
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
)
commits = st.tuples(st.lists(books, min_size=1, max_size=4), st.lists(st.integers(1, 25), max_size=2))


@settings(quick, max_examples=300)
@given(noise, noise)
def test_any_query_parses_and_any_text_survives_highlighting(typed, text):
    query = parse_query(typed)
    assert set(site_terms(query)) <= {"query", "title", "author", "isbn"}
    assert matches(query, book(1, text)) in (True, False)
    assert "".join(run for run, _ in highlight(query, text)) == text
    assert "".join(run for run, _ in excerpt(query, text, 10)).strip("…") in text


@settings(quick, max_examples=25)
@given(st.lists(commits, min_size=3, max_size=14), st.lists(queries, min_size=8, max_size=8), st.sampled_from(SORTS))
def test_the_index_agrees_with_the_scan_and_with_a_fresh_index(history, texts, sort):
    with tempfile.TemporaryDirectory() as folder:
        index, fresh, stored = WhooshIndex(Path(folder, "a")), WhooshIndex(Path(folder, "b")), {}
        index.rebuild([], "0")
        for added, removed in history:
            index.apply(added, removed, "next")
            stored = {number: each for number, each in stored.items() if number not in removed}
            stored |= {each.id: each for each in added}
        fresh.rebuild(stored.values(), "0")
        for text in texts:
            hits = search(index, text, sort=sort, limit=None)
            assert sorted(hits.ids) == sorted(key for key, each in stored.items() if matches(parse_query(text), each))
            assert hits == search(fresh, text, sort=sort, limit=None)
            best_of_each_work = {}
            for number in hits.ids:
                best_of_each_work.setdefault(stored[number].work, number)
            folded = search(index, text, sort=sort, fold_works=True, offset=1, limit=2)
            assert folded.ids == list(best_of_each_work.values())[1:3]
