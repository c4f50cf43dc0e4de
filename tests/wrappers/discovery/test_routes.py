import json

import pytest

from tests.support.list_styles import page_of
from wrappers.config.types import Paging
from wrappers.extract.values import read_values
from wrappers.learn.discovery.paging import discover_paging, discover_route
from wrappers.learn.discovery.search_forms import search_requests

SITE = "https://press.example"


@pytest.mark.parametrize(
    "link",
    [
        '<a rel="next nofollow" href="{}">→</a>',
        '<li class="pager-next"><a href="{}">on</a></li>',
        '<a class="page" href="{}">Next&nbsp;»</a>',
        '<a class="page" href="{}">[下一页]</a>',
        '<a class="page" href="{}"><span>次へ</span></a>',
        '<a class="page" href="{}"><img src="n.gif" alt="다음 페이지"></a>',
        '<a class="page" aria-label="Next page" href="{}"><svg/></a>',
        '<a class="page" href="{}">›</a><a class="page" href="?page=9">»</a>',
    ],
)
def test_the_next_link_is_found_again_on_later_pages(link):
    carousel = '<a class="carousel-next" href="/promo/2">Next</a>' * ("Next&" in link)
    paging = discover_paging(page_of(carousel + link.format("?page=2")))
    later = page_of('<a class="page" href="?page=1">‹</a>' + link.format("?page=3"))
    assert read_values(paging.next, later, "link") == ["?page=3"]


@pytest.mark.parametrize("href", ["#", "javascript:go(2)", "https://other.example/2", "/list"])
def test_a_link_that_leads_nowhere_is_no_paging(href):
    assert discover_paging(page_of(f'<a rel="next" href="{href}">Next</a>')) is None


@pytest.mark.parametrize(
    ("second", "third", "urls", "paging"),
    [
        ("?cat=2&p=2", "?cat=2&p=3", ["/list?cat=2&p={page}"], Paging()),
        ("?page=1", "?page=2", ["/list?page={page}"], Paging(first=0)),
        ("?start=20", "?start=40", ["/list?start={offset}"], Paging(size=20)),
        ("/list/page/2/", "/list/page/3/", ["/list/page/{page}/"], Paging()),
        ("list_2.html", "list_3.html", ["/list", "/list_{page}.html"], Paging(first=2)),
    ],
)
def test_numbered_links(second, third, urls, paging):
    route = discover_route(page_of(f'<b>1</b> <a href="{second}">2</a> <a href="{third}">[3]</a>'))
    assert route == (tuple(SITE + url for url in urls), paging)


@pytest.mark.parametrize(
    ("address", "reply", "url"),
    [
        ("/api?pageNo=1&n=5", {}, "/api?pageNo={page}&n=5"),
        ("/api?offset=0&limit=50", {}, "/api?offset={offset}&limit=50"),
        ("/api", {"hasNext": True}, "/api?page={page}"),
        ("/api?q=", {}, "/api?q=&"),
    ],
)
def test_json_addresses(address, reply, url):
    assert discover_route(page_of(json.dumps(reply), SITE + address)).urls == (SITE + url,)


def test_a_next_address_in_json():
    page = page_of('{"links": {"next": "/api?after=7"}}')
    assert read_values(discover_paging(page).next, page) == ["/api?after=7"]


def test_only_the_search_form_is_taken_and_it_cannot_name_a_placeholder():
    forms = (
        '<form action="/newsletter"><input name="name"></form><form method="post" action="/x"><input name="q"></form>'
        '<form action="https://other.example/"><input name="q"></form>'
        '<form method="post" action="/search/{env:KEY}"><input name="kw">'
        '<input type="hidden" name="a" value="{env:KEY}">'
        '<select name="in"><option>all<option selected value="books">Books</select></form>'
    )
    [request] = search_requests(page_of(forms))
    assert (request.urls, request.form) == ((f"{SITE}/search/%7Benv:KEY%7D",), (("in", "books"), ("kw", "{query}")))
