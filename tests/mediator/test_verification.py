import re

import pytest

from tests.support.shelves import book, shelf, swapped

OFF = 'repair="off"'
PAGED = "/{page}"
DETAIL = '<detail><field name="isbn" css=".code"/><field name="publisher" css=".house"/></detail>'


def state(frontlist):
    return frontlist("sites").stdout.splitlines()[1].split()[2]


@pytest.fixture
def known(frontlist, site):
    """The catalogue after a first crawl of two pages of six books."""
    site["/1"], site["/2"] = shelf(*map(book, range(6))), shelf(*map(book, range(6, 12)))
    frontlist.add_site("press", site.url + PAGED, attributes=OFF)
    frontlist("crawl")
    return frontlist.books()


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda n: swapped(book(n), "title", "author"), "title holds what used to be the author"),
        (lambda n: swapped(book(n), "price", "published"), "price holds what used to be the published"),
        (lambda n: book(n, price=None), "price is gone"),
        (lambda n: book(n, author="Add to basket"), "author of 6 known books has changed"),
        (lambda n: book(n, price="£0.50"), "price of 6 known books has changed"),
        (lambda n: book(n, published="In stock"), "published of 6 known books has changed"),
    ],
)
def test_a_quiet_change_is_held_and_overwrites_nothing(frontlist, site, known, change, finding):
    site["/1"], site["/2"] = shelf(*map(change, range(6))), shelf(*map(change, range(6, 13)))
    assert finding in frontlist("crawl", status=1).stderr
    assert (state(frontlist), frontlist.books()) == ("changed", known)
    assert "2 pages held" in frontlist("sites").stdout


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda n: swapped(book(n), "title", "author"), "title holds what used to be the author"),
        (lambda n: swapped(book(n), "price", "published"), "no longer looks like one"),
        (lambda n: book(n, author=None), "None of 6 records has its author"),
        (lambda n: book(n, title="Read more"), "Every record has the same title"),
    ],
)
def test_a_quiet_change_is_seen_when_every_book_is_new(frontlist, site, known, change, finding):
    site["/1"], site["/2"] = shelf(*map(change, range(12, 18))), 404
    assert finding in frontlist("crawl", status=1).stderr
    assert frontlist.books() == known


def test_a_page_of_new_books_waits_for_known_ones_to_show_a_swap(frontlist, site, known):
    site["/1"] = shelf(
        *(swapped(book(n, author=f"Newcomer {'ABCDEF'[n % 6]}"), "title", "author") for n in range(12, 18))
    )
    site["/2"] = shelf(*(swapped(book(n), "title", "author") for n in range(6)))
    frontlist("crawl", status=1)
    assert frontlist.books() == known


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param([range(12, 18), range(18, 24)], id="every book is new"),
        pytest.param([range(6), [6]], id="a short last page"),
        pytest.param([range(2)], id="the list has shrunk"),
        pytest.param([range(12, 18), range(6), range(6, 12)], id="a page more"),
    ],
)
def test_ordinary_news_raises_no_alarm(frontlist, site, known, pages):
    site.pages = {f"/{number}": shelf(*map(book, page)) for number, page in enumerate(pages, 1)}
    frontlist("crawl")
    assert len(frontlist.books()) == len({*range(12), *(number for page in pages for number in page)})


def test_a_sale_new_spellings_and_a_corrected_book_are_stored(frontlist, site, known):
    books = [book(n, price=f"£{5 + n}", published=f"{n + 1} January 2026") for n in range(6)]
    site["/1"] = shelf(books[0] | {"author": "Somebody Else"}, *books[1:])
    assert "6 changed" in frontlist("crawl").stdout


def test_new_books_may_lack_what_known_ones_still_have(frontlist, site, known):
    site["/1"], site["/2"] = shelf(*(book(n, price=None) for n in range(12, 18))), shelf(*map(book, range(6)))
    assert "6 new" in frontlist("crawl").stdout


def test_rules_that_read_only_part_of_the_list_are_noticed(frontlist, site, known):
    site["/1"] = shelf(book(0), book(1)) + shelf(*map(book, range(2, 6))).replace('"book"', '"card"')
    assert "miss 4 known books" in frontlist("crawl", status=1).stderr


def test_a_short_page_that_is_not_the_last_is_noticed(frontlist, site, known):
    site["/1"] = shelf(book(20))
    assert "has 1 records, not the usual 6" in frontlist("crawl", status=1).stderr


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (503, "down"),
        ("<title>Down for maintenance</title><p>Bestseller: Salt Roads", "down"),
        ("<h1>系统维护中</h1>", "down"),
        ("", "down"),
        (403, "blocked"),
        ("<title>Just a moment...</title><p>Checking your browser", "blocked"),
        ("<p>请输入验证码</p>", "blocked"),
        ("<h1>New books</h1><ul></ul><p>No new titles this month.</p>", "empty"),
        ("<p>Basket: 0 items</p><div>Something else entirely</div>", "changed"),
        ("<p>No results?</p><div>Salt Roads</div><div>Quiet Engines</div>", "changed"),
        (404, "changed"),
    ],
)
def test_a_site_that_is_down_blocking_empty_or_changed_is_told_apart(frontlist, site, known, page, expected):
    site["/1"] = page
    frontlist("crawl", status=int(expected != "empty"))
    assert (state(frontlist), frontlist.books()) == (expected, known)


def test_accepted_pages_are_stored_and_become_the_habit(frontlist, site, known):
    site["/1"], site["/2"] = (shelf(*(book(n, price=None) for n in page)) for page in (range(6), range(6, 13)))
    frontlist("crawl", status=1)
    assert re.search(r"Held: \S+/1, with 6 records\n  The price is gone", frontlist("sites", "show", "press").stdout)
    assert "13 listings accepted" in frontlist("sites", "accept", "press").stdout
    assert [book["id"] for book in frontlist.books()][:12] == [book["id"] for book in known]
    assert "13 listings, 0 new, 0 changed" in frontlist("crawl", "--due").stdout
    assert "no records are held" in frontlist("sites", "accept", "press", status=2).stderr


def test_the_operators_new_rules_are_not_judged_by_the_old(frontlist, site, known):
    rules = '<record css="li"><field name="title" css="a"/><field name="link" css="a"/></record>'
    frontlist.add_site("press", site.url + PAGED, rules=rules)
    assert "12 changed" in frontlist("crawl").stdout


def test_a_few_known_book_pages_show_a_change_behind_an_unchanged_list(frontlist, site):
    site["/"] = shelf(*map(book, range(6)))
    site.pages |= {f"/b/{n}": f'<p class="code">{n}-A</p><p class="house">Kittiwake</p>' for n in range(6)}
    frontlist.add_site("press", site.url, DETAIL, OFF)
    frontlist("crawl")
    before = frontlist.books()
    site.pages |= {f"/b/{n}": f'<p class="house">{n}-A</p><p class="code">Kittiwake</p>' for n in range(6)}
    assert "own pages, the isbn holds what used to be the publisher" in frontlist("crawl", status=1).stderr
    assert frontlist.books() == before
