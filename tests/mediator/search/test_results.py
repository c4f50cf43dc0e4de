"""Order, paging, works, facets and suggestions."""

from datetime import date

import pytest

from tests.mediator.search.books import book, search


def test_title_outranks_author_and_author_outranks_description(index_of):
    index = index_of(
        book(1, "Ships", description="London " * 50),
        book(2, "White Fang", "Jack London"),
        book(3, "A Very Long Walk Through the Streets and Lanes of London"),
    )
    assert search(index, "london").ids == [3, 2, 1]


def test_an_exact_title_comes_first(index_of):
    index = index_of(
        book(1, "Dune Messiah", "Herbert"),
        book(2, "Dunes"),
        book(3, "Dune (Dune Chronicles, #1)", "Herbert"),
        book(4, "Dune", subtitle="The graphic novel of the film"),
    )
    assert search(index, "dune").ids == [4, 3, 2, 1]
    assert search(index, "dune herbert").ids == [3, 1]


def test_a_word_in_the_main_title_as_typed_outranks_one_in_a_series_note_or_another_form(index_of):
    index = index_of(
        book(1, "Linger (Black Company, #2)"),
        book(2, "Black Sheep Companies"),
        book(3, "The Black Company of the North (Black Company, #1)"),
    )
    assert search(index, "company").ids == [3, 2, 1]


def test_words_side_by_side_outrank_words_apart(index_of):
    index = index_of(book(1, "学习修机器"), book(2, "机器学习算法与实践"))
    assert search(index, "机器学习").ids == [2, 1]


def test_of_equal_matches_the_nearest_to_today_comes_first(index_of):
    index = index_of(*(book(year, "Almanac", published=str(year)) for year in (2020, 2025, 2028)))
    assert search(index, "almanac", today=date(2025, 6, 1)).ids == [2025, 2028, 2020]


@pytest.fixture
def shelf(index_of):
    return index_of(
        book(1, "Birds", published="2025-03", prices=["30 USD"], format="hardback", publisher="Ash", work=1),
        book(2, "Birds", published="2025-04-02", prices=["9 USD", "40 USD"], format="ebook", publisher="Ash", work=1),
        book(3, "ants", backlist=False, format="ebook", publisher="Elm", subjects=("Nature", "Insects")),
        book(4, "Cats", prices=["0 USD"], format="hardback", publisher="Elm", subjects=("Nature",)),
    )


@pytest.mark.parametrize(
    ("sort", "ids"),
    [
        ("relevance", [3, 2, 1, 4]),
        ("newest", [3, 2, 1, 4]),
        ("oldest", [1, 2, 3, 4]),
        ("title", [3, 2, 1, 4]),
        ("price", [4, 2, 1, 3]),
    ],
)
def test_sorts_and_pages(shelf, sort, ids):
    assert search(shelf, sort=sort, limit=None).ids == ids
    assert search(shelf, sort=sort, offset=1, limit=2).ids == ids[1:3]
    assert search(shelf, sort=sort, offset=9).ids == []


def test_folding_pages_and_counts_works(shelf):
    hits = search(shelf, fold_works=True, offset=1, limit=2)
    assert (hits.ids, hits.total, hits.works) == ([2, 4], 4, 3)
    assert hits.facets["publisher"] == [("Elm", 2), ("Ash", 1)]
    assert hits.facets["site"] == [("press", 3), ("shop", 2)]
    assert search(shelf).facets["publisher"] == [("Ash", 2), ("Elm", 2)]


def test_a_facet_ignores_its_own_filter(shelf):
    hits = search(shelf, filters={"publisher": ["Elm", "Oak"], "format": ["ebook"], "year": []})
    assert hits.ids == [3]
    assert hits.facets["publisher"] == [("Ash", 1), ("Elm", 1), ("Oak", 0)]
    assert hits.facets["subject"] == [("Insects", 1), ("Nature", 1)]


def test_a_chosen_value_is_counted_beyond_the_top_thirty(index_of):
    index = index_of(*(book(number, "A", publisher=f"P{number}") for number in range(10, 50)))
    counts = search(index, filters={"publisher": ["P49"]}).facets["publisher"]
    assert (len(counts), counts[-1]) == (31, ("P49", 1))


def test_a_value_with_many_books_but_few_works_gives_way_to_one_with_more_works(index_of):
    one_work_each = [
        book(100 * work + n, "A", work=work, publisher=f"P{work}") for work in range(1, 80) for n in range(3)
    ]
    index = index_of(*one_work_each, book(98, "A", publisher="Two"), book(99, "A", publisher="Two"))
    assert search(index, fold_works=True).facets["publisher"][:2] == [("Two", 2), ("P1", 1)]


def test_pages_and_exports_reach_past_ten_thousand_books(index_of):
    index = index_of(*(book(number, "A", work=min(number, 10_040)) for number in range(10_050)))
    assert search(index, "a", limit=None).ids == list(range(10_050))
    hits = search(index, fold_works=True, offset=10_039)
    assert (hits.ids, hits.works, hits.facets["site"]) == ([10_039, 10_040], 10_041, [("press", 10_041)])


def test_a_book_with_outsize_values_does_not_hold_up_the_index(index_of):
    outsize = book(1, "书" * 60_000, "名" * 40_000, publisher="P" * 40_000, prices=["1" * 400 + " USD"])
    assert search(index_of(outsize, book(2, "书", prices=["1 USD"])), "书 price:>0", sort="price").ids == [2, 1]


def test_new_between_counts_a_month_as_its_first_day(shelf):
    assert search(shelf, new_between=("2025-03-01", "2025-04-02")).ids == [2, 1]
    assert search(shelf, new_between=("2025-03-02", None)).ids == [3, 2]


@pytest.mark.parametrize(
    ("typed", "suggestion"),
    [
        ("hary poter", "harry potter"),
        ("author:Rowlign -Pyhton", "author:rowling -Pyhton"),
        ("harry porter", "harry potter"),
        ("storeis", "stories"),
        ("百年孤读", "百年孤独"),
        ("harry potter", None),
        ("hary published:1850", None),
        ("zzzzzz", None),
        ("", None),
    ],
)
def test_suggestions(index_of, typed, suggestion):
    index = index_of(
        book(1, "Harry Potter", "J. K. Rowling"),
        book(2, "Harry Potter Again"),
        book(3, "Python Stories", "Mary Peter", "Mary Porter", "Mary Peter Jones"),
        book(4, "百年孤独"),
    )
    assert index.suggest(typed) == suggestion


def test_hidden_books_are_left_out_of_pages_counts_and_facets(shelf):
    hits = search(shelf, exclude=frozenset({2, 3, *range(100, 100_000)}), offset=1)
    assert (hits.ids, hits.total, hits.works) == ([4], 2, 2)
    assert hits.facets["format"] == [("hardback", 2)]


def test_a_search_keeps_to_the_books_given(shelf):
    hits = search(shelf, only=frozenset({1, 2, 3, *range(100, 100_000)}), exclude=frozenset({1}))
    assert (hits.ids, hits.facets["publisher"]) == ([3, 2], [("Ash", 1), ("Elm", 1)])
    assert search(shelf, only=frozenset()).total == 0


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("har", [("series", "Harry Potter"), ("author", "Thomas Hardy")]),
        ("HARRY  p", [("series", "Harry Potter")]),
        ("gero", [("author", "Aurélien Géron")]),
        ("網", [("subject", "网络"), ("title", "计算机网络")]),
        ("人民邮", [("publisher", "人民邮电出版社")]),
        ("arry", []),
        (" ?", []),
    ],
)
def test_completions(index_of, typed, offered):
    index = index_of(
        book(1, "Stone", "Aurélien Géron", series="Harry Potter"),
        book(2, "Tess", "Thomas Hardy"),
        book(3, "计算机网络", publisher="人民邮电出版社", subjects=("网络",)),
        book(4, "Harvest"),
    )
    index.apply([], [4], "2")
    assert index.complete(typed, 5) == offered
    assert index.complete(typed, 1) == offered[:1]
