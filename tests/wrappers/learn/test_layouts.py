"""One marked record gives all the others, however a site sets them."""

import pytest

from tests.wrappers.learn.layouts import BOOK_PAGES, LISTS, book_pages, list_page
from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract
from wrappers.learn.examples import Example
from wrappers.learn.learner import MOST_ELEMENTS, learn

# A plain book, one with two authors, and one whose title looks like a year.
MARKED = [0, 1, 5]


@pytest.mark.parametrize("marked", MARKED)
@pytest.mark.parametrize("layout", LISTS)
def test_a_list(layout, marked):
    page, records = list_page(layout)
    learned = learn([Example(page, records[marked])])
    assert (extract(learned.rules, page).records, learned.warnings) == (records, [])


@pytest.mark.parametrize("marked", MARKED)
@pytest.mark.parametrize("layout", BOOK_PAGES)
def test_pages_that_the_learner_has_not_seen(layout, marked):
    books = book_pages(layout)
    rules = learn([Example(*books[marked])], single=True).rules
    assert [extract(rules, page).records for page, _ in books] == [[record] for _, record in books]


def test_rules_outlast_a_banner_and_a_new_build():
    page, records = list_page("utility classes")
    rules = learn([Example(page, records[0])]).rules
    changed = page.text.replace("<main>", "<div>Sale!</div><main><section>").replace("p-4", "p-6")
    assert extract(rules, Page("", changed)).records == records


def test_a_further_layout_leaves_the_first_one_right():
    (first, records), (second, more) = list_page("bare table"), list_page("labelled spans")
    rules = learn([Example(first, records[0]), Example(second, more[1])]).rules
    assert records[0] in extract(rules, first).records
    assert more[1] in extract(rules, second).records


def test_a_subtitle_that_only_unmarked_records_have_is_left_out():
    titles = ["Tides", "Salt<span class='sub'>A Novel</span>", "Why <em>Not</em> Moths", "<small>New</small> Maps"]
    page = Page("", "<ul>" + "".join(f"<li><h3>{title}</h3></li>" for title in titles))
    found = extract(learn([Example(page, {"title": ["Tides"]})]).rules, page).records
    assert [record["title"] for record in found] == [["Tides"], ["Salt"], ["Why Not Moths"], ["Maps"]]


def test_names_in_one_string_are_split_as_they_were_marked():
    page = Page("", "<ul><li><b>Tides</b><p>Ann Reed; Bo Lin<li><b>Salt</b><p>Cy Moss<li><b>Maps</b><p>Di; Eli; Fay")
    found = extract(learn([Example(page, {"title": ["Tides"], "author": ["Ann Reed", "Bo Lin"]})]).rules, page).records
    assert [record["author"] for record in found] == [["Ann Reed", "Bo Lin"], ["Cy Moss"], ["Di", "Eli", "Fay"]]


def test_an_example_may_be_spaced_and_linked_as_a_browser_shows_it():
    page = Page("https://press.example/", "<li><a href='/b/1'>Why&nbsp; C++?</a><li><a href='/b/2'>Why C?</a>")
    rules = learn([Example(page, {"title": ["why c++?"], "link": ["https://press.example/b/1"]})]).rules
    assert extract(rules, page).records[1] == {"title": ["Why C?"], "link": ["/b/2"]}


def test_a_long_list_is_learned_whole():
    page = Page("", "<div>" + "".join(f"<b>Book {n}</b><br>Price: ${n}.50<hr>" for n in range(1500)))
    found = extract(learn([Example(page, {"title": ["Book 700"], "price": ["$700.50"]})]).rules, page).records
    assert found == [{"title": [f"Book {n}"], "price": [f"${n}.50"]} for n in range(1500)]


def test_a_page_past_the_limit_is_refused():
    with pytest.raises(InputError, match="over 100,000 elements"):
        learn([Example(Page("", "<p>Tides" + "<br>" * MOST_ELEMENTS), {"title": ["Tides"]})])
