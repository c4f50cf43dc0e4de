import pytest

from tests.mediator.merge.stock import TIDES, isbn
from tests.support.shelves import shelf

BOOK = TIDES | {"isbn": isbn(1)}


def fused(stock, field, values):
    stock.take(**{f"shop{number}": BOOK | {field: value} for number, value in enumerate(values)})
    return stock.book("shop0")


@pytest.mark.parametrize(
    ("field", "values", "winner"),
    [
        ("pages", ["200", "320", "320"], 320),
        ("title", ["Tides of the Nor...", "Tides of the Nor...", "Tides of the North"], "Tides of the North"),
        ("title", ["TIDES", "Tides"], "Tides"),
        ("title", ["潮汐（名家推荐，随书附赠海报）"], "潮汐"),
        ("description", ["The sea…", "The sea…", "The sea comes in."], "The sea comes in."),
        ("published", ["2025", "2025-03", "2025-03-14"], "2025-03-14"),
        ("published", ["2011-06-02", "2025-03-14", "2025-03-14"], "2011-06-02"),
        ("published", ["1925-03-14", *["2025-03-14"] * 4], "2025-03-14"),
        ("publisher", ["Heron Press; 2nd edition (May 1, 2025)"], "Heron Press"),
    ],
)
def test_values(stock, field, values, winner):
    assert fused(stock, field, values)[field] == winner


@pytest.mark.parametrize(
    ("credits_", "people"),
    [
        (["Reed", "Reed", "Reed, A.", "REED, ANN"], "Ann Reed"),
        (["Ann Reed", "Ann Reed", "Reed, Ann; Stone, Bob"], "Ann Reed|Bob Stone"),
        ([*["Ann Reed"] * 6, "Ann Reed, Bob Stone"], "Ann Reed"),
        (["Ann Reed", "Ann Reed", "Ann B. Reed"], "Ann B. Reed"),
        (["Christopher Reed", "Chris Reed"], "Christopher Reed"),
        ([*["Christopher Reed"] * 3, *["Chris Reed"] * 2], "Chris Reed"),
        (["Ann Reed", "Ann Reed, Heron Press"], "Ann Reed"),
        (["Heron Press", "Heron Press, Ann Reed"], "Heron Press|Ann Reed"),
        (["王小禾", "王小禾 著，李一川 译"], "王小禾|李一川=translator"),
    ],
)
def test_contributors(stock, credits_, people):
    found = fused(stock, "author", credits_)["contributors"]
    assert "|".join("{name}={role}".format(**person).removesuffix("=author") for person in found) == people


def test_the_publisher_outranks_any_number_of_shops(stock, frontlist, site):
    fused(stock, "published", ["2025-04-02"] * 3)
    site["/"] = shelf(BOOK | {"id": "own"})
    frontlist.add_site("heron", site.url, attributes='publisher="Heron Press"')
    frontlist("crawl")
    assert stock.book("shop0")["published"] == "2025-03-14"


@pytest.mark.parametrize(("careful", "sloppy"), [("a", "b"), ("b", "a")])
def test_a_source_that_is_usually_right_wins_a_tie(stock, careful, sloppy):
    stock.take(**{careful: BOOK | {"pages": "200"}, sloppy: BOOK | {"pages": "999"}})
    assert stock.book("a")["pages"] == 999
    stock.take(
        *(
            {"source": source, "id": f"{source}{n}", "title": f"Book {n}", "isbn": isbn(n), "pages": pages}
            for n in range(2, 8)
            for source, pages in {careful: "100", "c": "100", sloppy: "50"}.items()
        )
    )
    assert stock.book("a")["pages"] == 200


def test_a_site_that_dates_everything_on_the_first_gives_only_months(stock):
    books = [{"source": "a", "id": f"a{n}", "title": f"Book {n}", "published": f"2025-0{n}-01"} for n in range(1, 7)]
    stock.take(*books, b=TIDES | {"published": "2025-03-01"})
    assert (stock.book("a3")["published"], stock.book("b")["published"]) == ("2025-03", "2025-03-01")
    stock.take(*(book | {"published": book["published"][:-1] + "9"} for book in books[3:]))
    assert stock.book("a3")["published"] == "2025-03-01"


def test_prices_stay_with_their_listings_and_keep_their_history(stock, frontlist):
    for price in ("£12.00", "£12.00", "£9.50", "£8.00"):
        stock.take(a=TIDES | {"price": price}, b=TIDES | {"price": "£11.00"})
    assert [listing["price"]["amount"] for listing in stock.book("a")["listings"]] == ["8.00", "11.00"]
    lines = frontlist("explain", stock.id("a")).stdout.splitlines()
    assert [line.split()[0] for line in lines if " until " in line] == ["9.50", "12.00"]
