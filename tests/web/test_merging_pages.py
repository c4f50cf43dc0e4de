import pytest
from aiohttp.test_utils import TestClient, TestServer
from lxml import html

from mediator.catalogue import Catalogue
from tests.mediator.merge.stock import TIDES, Stock, isbn
from tests.support.shelves import shelf
from web.app import create_app
from web.trust import Trust


@pytest.fixture
def stock(frontlist):
    return Stock(frontlist)


@pytest.fixture
async def client(frontlist, request):
    with Catalogue(frontlist.home) as catalogue:
        async with TestClient(TestServer(create_app(catalogue, getattr(request, "param", Trust())))) as client:
            yield client


async def page_at(client, path):
    response = await client.get(path)
    assert response.status == 200
    return html.fromstring(await response.text())


def words(element):
    return " ".join(element.text_content().split())


async def press(client, path, label, **typed):
    """Submits a form as a browser would, by its button."""
    [button] = (await page_at(client, path)).xpath("//button[normalize-space() = $label]", label=label)
    form = next(button.iterancestors("form"))
    data = dict(form.form_values()) | typed | ({button.get("name"): button.get("value")} if button.get("name") else {})
    return await client.post(button.get("formaction", form.action), data=data)


async def test_a_work_is_shown_once_with_its_formats_and_the_api_gives_its_books(client, stock):
    stock.take(
        a=TIDES | {"isbn": isbn(1), "format": "paperback", "price": "£9.99"},
        b=TIDES | {"isbn": isbn(2), "format": "hardback", "price": "£20.00"},
    )
    [result] = (await page_at(client, "/?q=tides")).cssselect(".result")
    assert list(map(words, result.cssselect(".formats li"))) == ["Hardback £20.00", "Paperback £9.99"]
    books = (await (await client.get("/api/v1/books?q=tides")).json())["books"]
    assert (len(books), len({book["work"] for book in books})) == (2, 1)


async def test_a_book_page_explains_itself(client, stock):
    for price in ("£12.00", "£9.50"):
        stock.take(a=TIDES | {"pages": "200", "price": price}, b=TIDES | {"pages": "200"}, c=TIDES | {"pages": "208"})
    page = await page_at(client, f"/books/{stock.id('a')}")
    [pages] = page.xpath("//dl[@class='origins']/dt[. = 'Pages']/following-sibling::dd[1]")
    assert words(pages) == "200 a, b Not taken: 208 c"
    assert "same author" in map(words, page.cssselect(".clues li"))
    assert "£12.00" in words(page)


async def test_splitting_and_joining_outlast_a_crawl(client, stock, frontlist, site):
    def crawl(price):
        site["/"] = shelf(TIDES | {"id": "b", "price": price})
        frontlist("crawl")

    stock.take(a=TIDES)
    frontlist.add_site("b", site.url)
    crawl("£10")
    address = f"/books/{stock.id('a')}"
    box = (await page_at(client, address)).cssselect("input[name=listing]")[1]
    parted = await press(client, address, "Split them off", listing=box.get("value"))
    crawl("£11")
    assert (stock.groups(), parted.url.path) == ("a|b", f"/books/{stock.id('b')}")
    await press(client, address, "Part from the other formats")
    assert stock.groups("work") == "a|b"
    await press(client, address, "It is another format", other=stock.id("b"))
    assert (stock.groups(), stock.groups("work")) == ("a|b", "a b")
    await press(client, address, "It is the same book", other=str(parted.url))
    crawl("£12")
    assert (stock.groups(), (await client.get(parted.url.path)).url.path) == ("a b", address)


@pytest.mark.parametrize(("button", "groups"), [("Same book", "a b"), ("Different books", "a|b")])
async def test_the_queue_of_doubts(client, stock, button, groups):
    stock.take(a=TIDES, b=TIDES | {"published": "2011-06-02"})
    assert "No pair is in doubt" in await (await press(client, "/doubts", button)).text()
    assert stock.groups() == groups


@pytest.mark.parametrize(
    ("button", "typed", "cause"),
    [("It is the same book", {"other": "<b>"}, "“<b>” names no book"), ("Split them off", {}, "must take some")],
)
async def test_a_mistake_in_a_form_is_named(client, stock, button, typed, cause):
    stock.take(a=TIDES, b=TIDES)
    response = await press(client, "/books/1", button, **typed)
    assert response.status == 400
    assert cause in words(html.fromstring(await response.text()))


@pytest.mark.parametrize("client", [Trust(host="0.0.0.0")], indirect=True)
async def test_visitors_can_neither_correct_nor_see_the_queue(client, stock):
    stock.take(a=TIDES, b=TIDES)
    assert not (await page_at(client, "/books/1")).cssselect("input[name=listing]")
    assert (await client.get("/doubts")).status == 403
    assert (await client.post("/books/1/split", data={"listing": "b"})).status == 403
    assert stock.groups() == "a b"
