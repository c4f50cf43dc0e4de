import pytest

from tests.support.shelves import book, shelf, swapped

NEXT = '<next css="a.next"/>'
DETAIL = '<detail><field name="description" css=".blurb"/><field name="pages" css=".extent"/></detail>'


def cards(numbers, link="/b/{}", after=""):
    """The redesign."""
    card = (
        '<div class="card"><b>{price}</b><h3><a href="{link}">{title}</a></h3><i>{author}</i><time>{published}</time>'
    )
    books = (book(number, link=link.format(number)) for number in numbers)
    return f"<nav><a href='/'>Home</a></nav><main>{''.join(card.format(**b) + '</div>' for b in books)}</main>{after}"


def identities(books):
    return [(book["id"], book["title"], book["first_seen"], book["contributors"]) for book in books]


@pytest.fixture
def first_crawl(frontlist, site):
    def crawl(more="", attributes=""):
        site.pages.setdefault("/", shelf(*map(book, range(8))))
        config = frontlist.add_site("press", site.url + "/", f"<!-- Mine. -->{more}", attributes)
        frontlist("crawl")
        return config, config.read_text(), frontlist.books()

    return crawl


def test_a_redesign_is_mended_and_books_keep_their_ids_though_links_change(frontlist, site, first_crawl):
    config, _, before = first_crawl()
    site["/"] = cards([9, 8, *range(6)], link="/product/{}")
    crawled = frontlist("crawl")
    assert "rules were mended" in crawled.stderr
    assert "2 new" in crawled.stdout
    after = frontlist.books()
    assert identities(after[:8]) == identities(before)
    assert after[0]["listings"][0]["link"].endswith("/product/0")
    assert "<!-- Mine. -->" in config.read_text()
    assert all(words in frontlist("sites", "show", "press").stdout for words in ("Repaired", "\n-", "card"))


def test_swapped_columns_are_mended(frontlist, site, first_crawl):
    _, _, before = first_crawl()
    site["/"] = shelf(*(swapped(book(number), "price", "published") for number in range(9)))
    assert "1 new, 0 changed" in frontlist("crawl").stdout
    assert frontlist.books()[:8] == before
    assert frontlist.books()[8]["published"] == "2026-01-09"


def test_list_paging_and_book_pages_are_mended_together(frontlist, site, first_crawl):
    site["/"], site["/2"] = shelf(*map(book, range(6)), after='<a class="next" href="/2">Next</a>'), shelf(book(6))
    site.pages |= {
        f"/b/{n}": f'<p class="blurb">The story of {n}.</p><p class="extent">{200 + n}</p>' for n in range(7)
    }
    first_crawl(NEXT + DETAIL)
    site["/"], site["/p2"] = cards(range(6), after='<a class="on" href="/p2">Next page</a>'), cards([6, 7, 8])
    page = "<h1>{title}</h1><dl><dt>Pages</dt><dd>{pages}</dd></dl><div id=about>The story of {n}.</div>"
    site.pages |= {f"/b/{n}": page.format(title=book(n)["title"], pages=200 + n, n=n) for n in range(9)}
    assert "2 new, 0 changed" in frontlist("crawl").stdout
    assert [(b["pages"], b["description"]) for b in frontlist.books()[7:]] == [
        (207, "The story of 7."),
        (208, "The story of 8."),
    ]


def test_with_no_known_book_left_a_repair_is_only_proposed(frontlist, site, first_crawl):
    config, written, before = first_crawl()
    site["/"] = cards(range(18, 26)).replace("Salt", "Sea")
    frontlist("crawl", status=1)
    assert (config.read_text(), frontlist.books()) == (written, before)
    assert "A repair waits" in frontlist("sites").stdout
    frontlist("sites", "approve", "press")
    assert "8 new" in frontlist("crawl", "--due").stdout


@pytest.mark.parametrize(("choice", "proposes"), [("off", False), ("propose", True)])
def test_a_site_can_opt_out(frontlist, site, first_crawl, choice, proposes):
    config, written, _ = first_crawl(attributes=f'repair="{choice}"')
    site["/"] = cards(range(8))
    frontlist("crawl", status=1)
    assert config.read_text() == written
    assert ("A repair waits" in frontlist("sites").stdout) == proposes


def test_a_repair_that_is_rolled_back_does_not_come_again(frontlist, site, first_crawl):
    config, written, _ = first_crawl()
    assert "no earlier version" in frontlist("sites", "rollback", "press", status=2).stderr
    site["/"] = cards(range(8))
    frontlist("crawl")
    frontlist("sites", "rollback", "press")
    frontlist("crawl", status=1)
    assert config.read_text() == written
    assert "A repair waits" in frontlist("sites").stdout


def test_a_list_that_has_moved_is_looked_for_from_the_home_page(frontlist, site):
    site["/old"] = shelf(*map(book, range(8)))
    frontlist.add_site("press", site.url + "/old")
    frontlist("crawl")
    site.pages = {"/": '<h1>A Press</h1><nav><a href="/fresh">New books</a></nav>', "/fresh": cards(range(8))}
    frontlist("crawl", status=1)
    assert f"was found at {site.url}/fresh" in frontlist("sites", "show", "press").stdout
