import json

import pytest

from tests.support.invented_books import books
from tests.support.list_styles import STYLES, framed, page_of
from wrappers.learn.discovery.found import Declined
from wrappers.learn.discovery.lists import discover_list, listed


def each(template, names):
    return "".join(template.format(n=n + 1, name=name) for n, name in enumerate(names.split("|")))


NEWS = each(
    '<article><img src="/n{n}.jpg"><h2><a href="/news/{n}">{name}</a></h2>'
    "<p>By Ada Quill, March {n}, 2026</p></article>",
    "We have moved to the harbour|Our books win a prize|Spring catalogue is out",
)
SHOES = each(
    '<li><a href="/products/{n}"><img src="/s{n}.jpg"><h3>{name}</h3></a><p class="price">${n}9.00</p></li>',
    "Trail Runner|Canvas Low Top|Harbour Deck Shoe|Winter Boot",
)
CHINESE_NEWS = each(
    '<li><a href="/info/{n}.htm">{name}</a>2026-03-0{n}</li>', "我社召开年度会议|我社图书获奖|春节放假安排"
)
MENU = each('<li><a href="/books/{name}">{name}</a></li>', "Art|History|Law|Poetry|Science")
RSS = each("<item><title>{name}</title><link>https://press.example/blog/{n}</link></item>", "We moved|We won")
ONE_BOOK = (
    "<title>Salt</title><h1>Salt</h1><p>By Ada Quill</p><ul><li>ISBN: 9780306406157</li><li>Pages: 210</li>"
    f"<li>Publisher: Example Press</li><li>Price: $12.99</li></ul><aside><ul>{SHOES}</ul></aside>"
)
WITHOUT_BOOKS = {
    "news": (f"<title>Example Books</title>{NEWS}", "lists news"),
    "news in Chinese": (f"<title>新闻动态 - 示例出版社</title><ul>{CHINESE_NEWS}</ul>", "lists news"),
    "a blog's feed": (f"<rss><channel><title>Example Books</title>{RSS}</channel></rss>", "lists news"),
    "shoes": (f"<title>Stride</title><a href=/fb>Facebook</a> Booking <ul>{SHOES}</ul>", "“Trail Runner”, are books"),
    "shoes in JSON": (json.dumps([{"name": name, "price": 49} for name in ("Runner", "Boot")]), "“Runner”, are books"),
    "a menu": (f"<title>Example Books</title><ul>{MENU}</ul>", "has menus"),
    "a login": ("<h1>Welcome</h1><form><input name=u><input type=password name=p></form>", "asks for a login"),
    "an error": (f"<h1>404 Not Found</h1><ul>{MENU}</ul>", "error page"),
    "an error in JSON": ('{"error": "no such key"}', "no list"),
    "a shell": ('<div id="app"></div><script src="/app.js"></script>', "empty shell"),
    "nothing": ("", "is empty"),
    "one book": (ONE_BOOK, "about one book, “Salt”"),
}


@pytest.mark.parametrize("name", WITHOUT_BOOKS)
def test_a_page_without_books_is_declined_with_the_reason(name):
    text, reason = WITHOUT_BOOKS[name]
    with pytest.raises(Declined, match=reason):
        discover_list(page_of(text, "https://site.example/page"))


def test_books_are_preferred_to_a_longer_list_of_news():
    page = page_of(f"<div>{NEWS * 4}</div>" + STYLES["definition list"].listing(list(books())[:3]))
    assert listed(discover_list(page).rules, page)[0]["title"] == ["The Tin Orchard"]


def test_labelled_books_with_isbns_are_sure():
    found = discover_list(page_of(framed(STYLES["facts in a definition list"].listing(list(books("ja"))), "ja")))
    assert (found.sure, found.doubts) == (True, [])


@pytest.mark.parametrize(
    ("style", "doubt"),
    [
        ("woo grid with sale prices", "Little on the page shows"),
        ("table without a heading", "The author is known only by its looks"),
        ("table with the author first", "No link"),
    ],
)
def test_a_guess_is_not_passed_off_as_sure(style, doubt):
    found = discover_list(page_of(framed(STYLES[style].listing(list(books())))))
    assert not found.sure
    assert any(text.startswith(doubt) for text in found.doubts)
