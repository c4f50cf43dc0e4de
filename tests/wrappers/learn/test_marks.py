"""What the learner can be told: clicks, unfinished records, rejects, further pages and stale values."""

import pytest

from wrappers.errors import InputError
from wrappers.extract.page import Page
from wrappers.extract.records import extract, wanted
from wrappers.learn.examples import Example, Spot
from wrappers.learn.learner import learn

BOOKS = [
    ("Tides", ["Ann Reed"], "2024", "$12.00"),
    ("Salt Roads", ["Bo Lin", "Cy Moss"], "2025", "$12.00"),
    ("Paper Birds", ["Di Okafor"], "2023", "$9.50"),
    ("Winter Maps", ["Eli Stone"], "2025", "$30.00"),
    ("Low Light", ["Fay Wu"], "2021", "$7.25"),
]
TITLES = [[title] for title, *_ in BOOKS]


def item(number, title, authors, year, price, classes="book", badge=""):
    names = ", ".join(f"<a class='by' href='/a'>{name}</a>" for name in authors)
    return f"""<li class="{classes}" data-sku="K{number}">{badge}<img src="/c/{number}.jpg" alt="{title}">
      <h3><a href="/b/{number}"><b>{title}</b></a></h3><p>{names}</p><p class="facts">Paperback | {year}</p>
      <span class="list">$12.00</span> <span class="ours">{price}</span></li>"""


def shop(*more, books=BOOKS, after=""):
    items = [item(number, *book) for number, book in enumerate(books)]
    html = f"<h1>New</h1><ul class='books'>{''.join([*items[:2], *more, *items[2:]])}</ul>{after}"
    return Page("https://press.example/", html, name="new.html")


def found(learned, page):
    return wanted(extract(learned.rules, page).records, learned.rules.filters)


def column(learned, page, name):
    return [record.get(name) for record in found(learned, page)]


def spot(page, path, **more):
    return [Spot(page.tree.xpath(path)[0], **more)]


def test_a_click_settles_which_of_two_equal_values_is_meant():
    page = shop()
    for place, prices in (("list", [["$12.00"]] * 5), ("ours", [[book[3]] for book in BOOKS])):
        marks = {"title": spot(page, "//h3//b"), "price": spot(page, f"//span[@class='{place}']")}
        assert column(learn([Example(page, marks)]), page, "price") == prices


def test_a_click_may_mean_an_attribute_an_address_or_part_of_a_text():
    page = shop()
    marks = {
        "id": spot(page, "//li", attribute="data-sku"),
        "link": spot(page, "//h3//b"),
        "cover": spot(page, "//img"),
        "published": spot(page, "//p[@class='facts']", text="2024"),
    }
    last = extract(learn([Example(page, marks)]).rules, page).records[-1]
    assert last == {"id": ["K4"], "link": ["/b/4"], "cover": ["/c/4.jpg"], "published": ["2021"]}


@pytest.mark.parametrize("path", ["//h3", "//h3/a", "//h3//b"])
def test_the_first_click_already_finds_every_record(path):
    page = shop()
    assert column(learn([Example(page, {"title": spot(page, path)}, partial=True)]), page, "title") == TITLES


def test_a_title_that_is_broken_over_lines_or_named_in_a_blurb_is_still_one_record():
    blurb = " is a book that many have waited for, and now that it is here they will not be let down by any of it."
    titles = ["Tides <wbr>of<br>the North", "Salt", "Maps"]
    items = (f"<div><h3>{title}</h3><p><em>{title}</em>{blurb}</p><p><em>New</em></p></div>" for title in titles)
    page = Page("", "".join(items))
    learned = learn([Example(page, {"title": ["Tides of the North"]})])
    assert column(learned, page, "title") == [["Tides of\nthe North"], ["Salt"], ["Maps"]]


def test_unfinished_records_add_up():
    page = shop()
    examples = [
        Example(page, {"title": ["Tides"]}, partial=True),
        Example(page, {"author": ["Bo Lin"]}, partial=True),
        Example(page, {"price": spot(page, "//li[4]/span[2]")}, partial=True),
    ]
    learned = learn(examples)
    whole = [{"title": [title], "author": authors, "price": [price]} for title, authors, _, price in BOOKS]
    assert (found(learned, page), learned.warnings) == (whole, [])


@pytest.mark.parametrize("by_click", [False, True])
@pytest.mark.parametrize("looks", [{"classes": "book promoted"}, {"badge": "<em class='ad'>Sponsored</em>"}])
def test_one_rejected_advert_stands_for_the_others(looks, by_click):
    page = shop(*(item(9, title, ["Acme"], "2020", "$1.00", **looks) for title in ("Socks", "Mugs")))
    marked = Example(page, {"title": ["Tides"], "price": ["$12.00"]})
    reject = Example(page, {"title": spot(page, "//li[3]") if by_click else ["Socks"]}, reject=True)
    assert column(learn([marked, reject]), page, "title") == TITLES


def test_a_rejected_list_is_told_by_its_heading():
    others = "".join(item(9, title, ["Acme"], "2020", "$1.00") for title in ("Socks", "Mugs"))
    page = shop(after=f"<h1>Gifts</h1><ul class='books'>{others}</ul>")
    examples = [Example(page, {"title": ["Tides"]}), Example(page, {"title": ["Mugs"]}, reject=True)]
    assert column(learn(examples), page, "title") == TITLES


def test_a_record_that_spans_siblings_can_be_rejected():
    rows = [f"<dt>{title}</dt><dd>{price}</dd>" for title, _, _, price in BOOKS]
    rows.insert(2, "<dt class='ad'>Socks</dt><dd>$1.00</dd>")
    page = Page("", f"<dl>{''.join(rows)}</dl>")
    examples = [Example(page, {"title": ["Low Light"], "price": ["$7.25"]}), Example(page, {"title": ["Socks"]}, True)]
    whole = [{"title": [title], "price": [price]} for title, _, _, price in BOOKS]
    assert found(learn(examples), page) == whole


def test_a_reject_that_looks_like_any_record_is_skipped_by_its_title():
    page = shop()
    learned = learn([Example(page, {"title": ["Tides"]}), Example(page, {"title": ["Paper Birds"]}, reject=True)])
    assert column(learned, page, "title") == [title for title in TITLES if title != ["Paper Birds"]]


def test_unmarked_pages_rule_out_what_holds_for_one_page_only():
    def book(title, banner):
        return Page("", f"<div class='{banner}'><span class='title'>{title}</span></div><div><h2>{title}</h2></div>")

    first, other = book("Tides", "top"), Page("", "<div><h2>Low Light</h2></div>")
    examples = [Example(first, {"title": ["Tides"]})]
    assert column(learn(examples, single=True, samples=[other]), other, "title") == [["Low Light"]]


def test_stale_examples_are_outvoted():
    page = shop()
    known = [{"title": [title], "price": [price]} for title, _, _, price in BOOKS]
    known[2]["price"], known[3]["price"] = ["$12.00"], ["$77.00"]
    examples = [Example(page, fields) for fields in (*known, {"title": ["Gone"], "price": ["$5.00"]})]
    learned = learn(examples, tolerant=True)
    assert (column(learned, page, "price"), learned.warnings) == ([[book[3]] for book in BOOKS], [])
    with pytest.raises(InputError, match=r"the price “\$77.00” is not on new.html"):
        learn(examples)


def test_rejecting_a_teaser_keeps_the_record_that_it_repeats():
    page = shop(after=f"<h1>Our pick</h1><ul class='books'>{item(2, *BOOKS[2])}</ul>")
    teaser = Example(page, {"title": spot(page, "//ul[2]//h3")}, reject=True)
    assert column(learn([Example(page, {"title": ["Tides"]}), teaser]), page, "title") == TITLES


def test_a_word_of_the_record_s_own_title_is_no_label():
    def page(title, isbn):
        return Page("", f"<title>Shop: {title}: {isbn}: Books</title><h1>{title}</h1>")

    marks = {"title": ["Salt Roads"], "isbn": ["9780306406157"]}
    rules = learn([Example(page("Salt Roads", "9780306406157"), marks)], single=True).rules
    assert extract(rules, page("Eels", "9781861972712")).records == [{"title": ["Eels"], "isbn": ["9781861972712"]}]
